import csv
import io
import json

import docx
import openpyxl
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from spacy_metaphor.analysis import Collection

TABLE = [
    ["id", "Text", "who"],
    ["1", "Complaints flooded the café, so “we” left; it’s over.", "Zoë"],
    ["2", 'He said "no",\nand prices soared.', "comment"],
    ["3", "Plain.", ""],
]
EXPECTED = [(text, {"id": number, "who": who}) for number, text, who in TABLE[1:]]


def as_csv(rows=TABLE, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **{"lineterminator": "\n", **dialect}).writerows(rows)
    return buffer.getvalue()


def read(path, **options):
    collection = Collection.read(path, **options)
    assert not collection.errors
    return [(document.text, document.columns) for document in collection]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(put, encoding, newline):
    assert read(put("a.csv", as_csv().replace("\n", newline), encoding)) == EXPECTED
    text = "Plain words here.\n" * 20_000 + "It’s a café.\n"
    assert read(put("a.txt", text.replace("\n", newline), encoding)) == [(text, {})]


@pytest.mark.parametrize(
    "content",
    [
        as_csv(delimiter=";"),
        as_csv(delimiter="\t"),
        as_csv(quoting=csv.QUOTE_ALL),
        "sep=;\n" + as_csv(delimiter=";"),
        "Survey of 2024, second wave\n\n" + as_csv(delimiter=";"),
        "Comments\n" + as_csv(),
        "Comments,,\n,,\n" + as_csv(),
        "Exported:,Monday\nBy:,Zoë\n" + as_csv(),
        as_csv([TABLE[0], [], TABLE[1], ["", "", ""], [" "], *TABLE[2:], []]),
        as_csv([[*row, ""] for row in TABLE]),
    ],
)
def test_tables_as_people_save_them(put, content):
    collection = Collection.read([put("a.CSV", content)])
    assert [(d.text, d.columns) for d in collection] == EXPECTED
    assert [d.source[-2:] for d in collection] == ["#1", "#2", "#3"]


def test_one_column_needs_no_quotes(put):
    path = put("a.csv", 'text\nYes, well; fine\n"Quoted, too"\n')
    assert read(path) == [("Yes, well; fine", {}), ("Quoted, too", {})]


@given(
    # A quoted text with both tabs and line breaks can look just like rows of unquoted TSV.
    st.sampled_from(['ab ,;\t"|é', 'ab ,;"\n|é']).flatmap(
        lambda letters: st.lists(st.text(letters).filter(str.strip), min_size=1, max_size=5)
    ),
    st.sampled_from(",;\t"),
    st.booleans(),
)
def test_any_texts_round_trip(tmp_path_factory, texts, separator, one_column):
    path = tmp_path_factory.mktemp("table") / "a.csv"
    rows = [[text] if one_column else [text, "x"] for text in ["text", *texts]]
    path.write_text(as_csv(rows, delimiter=separator), encoding="utf-8")
    assert [text for text, _ in read(path)] == texts


def test_workbooks(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the survey"])
    sheet = book.create_sheet("First")
    for row in [["Survey"], [], TABLE[0], *([int(row[0]), *row[1:]] for row in TABLE[1:])]:
        sheet.append([None, *row])
    book.save(tmp_path / "a.xlsx")
    assert read(tmp_path / "a.xlsx") == EXPECTED
    sheet = book.create_sheet("Second")
    sheet.append(["text"])
    sheet.append(["More."])
    book.save(tmp_path / "a.xlsx")
    assert [c["sheet"] for _, c in read(tmp_path / "a.xlsx")] == ["First"] * 3 + ["Second"]


def test_word_documents_with_tables_and_tracked_changes(tmp_path):
    document = docx.Document()
    paragraph = document.add_paragraph("Prices ")
    for change in ("del><w:r><w:delText>rose</w:delText>", "ins><w:r><w:t>soared</w:t>"):
        tag = change[:3]
        paragraph._p.append(parse_xml(f"<w:{tag} {nsdecls('w')}{change[3:]}</w:r></w:{tag}>"))
    document.add_table(1, 1).cell(0, 0).text = "In a cell"
    document.save(tmp_path / "a.docx")
    assert read(tmp_path / "a.docx") == [("Prices soared\n\nIn a cell", {})]


def test_json_lines(put):
    records = [{"Body": "Cut off \ud83d", "n": 1.0}, {"Body": None, "tags": ["a"]}, {"n": 2}]
    path = put("a.jsonl", "\n\n".join(map(json.dumps, records)))
    assert read(path) == [("Cut off \ufffd", {"n": "1"}), ("", {"tags": '["a"]'}), ("", {"n": "2"})]


def test_options_name_the_column_and_the_encoding(put):
    path = put("a.csv", "id,Open Answer\n1,Привет\n", "koi8-r")
    assert read(path, text_column="open answer", encoding="koi8-r") == [("Привет", {"id": "1"})]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,blurb\n1,Hello\n", "--text-column"),
        ("a.csv", "kind,blurb\ncomment,Hello\n", "--text-column"),
        ("a.csv", "comment,answer\nA,B\n", "could be in comment or answer"),
        ("a.csv", "id,text\n1,Fine\n2,Yes, well\n", "row 3 has 3 cells"),
        ("a.csv", 'id,text\n1,Fine\n2,"Open\n3,More\n', "line 3 opens a cell"),
        ("a.jsonl", '{"text": "Fine"}\n[1]\n', "line 2 is not one whole JSON object"),
        ("a.jsonl", '{"blurb": "Hello"}\n', "found: blurb"),
        ("a.txt", bytes(range(256)) * 9, "does not look like text"),
        ("a.docx", "plain", "not a readable Word document"),
        ("a.xlsx", "plain", "not a readable Excel workbook"),
        ("a.pdf", "%PDF", "not a readable PDF"),
        ("a.rtf", "plain", ".rtf files (documents) are not read"),
        ("a.cha", "plain", "CHAT"),
        ("a.txt", "@UTF8\n@Begin\n*CHI:\tmore cookie .\n", "CHAT"),
        ("a.txt", "*CHI:\tmore cookie .\n%mor:\tqn|more n|cookie .\n", "CHAT"),
        ("a.txt", "We\tPP\twe\nsank\tVVD\tsink\n.\tSENT\t.\n" * 4, "tagged text"),
        ("a.txt", "The/at prices/nns soared/vbd ./.", "word_TAG"),
        ("a.csv", "id,text\n1,We_PRP are_VBP drowning_VBG ._.\n", "word_TAG"),
        ("a.txt", "# text = Hi\n1\tHi" + "\t_" * 8, "CoNLL-U"),
        ("a.srt", "Only words.", "not a readable subtitle file"),
        ("a.json", '[{"text": "Cut', "not valid JSON"),
        pytest.param("a.md", "> " * 200 + "Lost", "nested too deeply", id="deep-markdown"),
        ("a.json", "[1, 2]", "not an array of objects"),
        ("a.json", '{"a": [{"text": "A"}], "b": [{"text": "B"}]}', "could be in a or b"),
        pytest.param("a.json", "[" * 100_000, "nested too deeply", id="deep-json"),
        pytest.param("a.jsonl", '{"a":' * 100_000, "nested too deeply", id="deep-jsonl"),
    ],
)
def test_a_bad_file_is_named_and_left_out_whole(put, name, content, cause):
    collection = Collection.read([put(name, content), put("good.txt", "Fine")])
    (error,) = collection.errors
    assert name in error and cause in error
    assert [(d.text, d.duplicate_of) for d in collection] == [("Fine", None)]
    assert collection.columns == []


def test_folders_duplicates_and_metadata(put, tmp_path):
    put("texts/b/Zoë.TXT", "Same  words\n")
    put("texts/a.md", "Same words")
    put("texts/c.txt", "Other")
    put("texts/scan.png", "PNG")
    put("texts/.hidden.txt", "No")
    table = put("texts/about.csv", "File Name;Party\nA;red\nb\\zoe\u0308.txt;blue\n")
    collection = Collection.read([tmp_path / "texts", tmp_path / "texts/a.md"], metadata=table)
    assert [d.columns for d in collection] == [{"Party": "red"}, {"Party": "blue"}, {}]
    duplicates, unlisted, skipped = collection.warnings
    assert "Zoë.TXT = " in duplicates and "c.txt" in unlisted and "scan.png" in skipped
