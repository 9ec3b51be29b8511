"""Files that were once misread, each of which stands for a kind of fault."""

import json
import shutil
from pathlib import Path

import openpyxl
import pytest

from spacy_metaphor.analysis import Collection

CASES = Path(__file__).with_name("cases")
DEBT, PRICES = "We are drowning in debt.", "Prices soared again."
COMPLAINTS = "Complaints flooded the office."
TALK = (
    "Prices soared in the spring, and complaints flooded the office. "
    "The minister attacked the plan, and it collapsed."
)


@pytest.mark.parametrize(
    ("name", "column", "texts"),
    [
        (
            "quote-merge.tsv",
            None,
            [
                '"We are drowning in debt, says the mayor',
                PRICES,
                "The plan collapsed.",
                'The snow was 6"',
                "Complaints flooded in.",
            ],
        ),
        ("quote-start.tsv", None, ['"Drowning in debt" is how the mayor put it.', PRICES]),
        ("unnamed-last.csv", None, [DEBT, PRICES, COMPLAINTS]),
        ("pandas-index.csv", "selftext", [DEBT, PRICES, COMPLAINTS]),
        ("comments-count.csv", "caption", [DEBT, PRICES, COMPLAINTS]),
        ("truncated.jsonl", None, ["The budget is a leaking ship, and we are drowning in debt."]),
        ("nested-text.jsonl", "content.rendered", [f"Prices soared.\n{DEBT}", ""]),
        ("commas-in-header.csv", None, ["Prices soared, again."]),
        ("qualtrics.csv", "Q1", ["We sat at home."]),
        (
            "mixed-encoding.txt",
            None,
            [
                "The council’s budget—already bleeding—collapsed. "
                "It’s a ‘tsunami’ of debt, and we’re drowning.\nPrice: £5\n"
            ],
        ),
        ("page-break.docx", None, ["Prices soared\n\nChapter two"]),
        ("talk.srt", None, [TALK]),
        ("meeting.vtt", None, [TALK]),
    ],
)
def test_the_right_texts_are_read(name, column, texts):
    collection = Collection.read(CASES / name, text_column=column)
    assert not collection.errors
    assert [document.text for document in collection] == texts


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("pandas-index.csv", ["selftext", "--text-column"]),
        ("comments-count.csv", ["could be in caption", "--text-column"]),
        ("nested-text.jsonl", ["holds no text", "content.rendered"]),
        ("tagged.txt", ["tagged text"]),
    ],
)
def test_the_user_is_asked(name, words):
    collection = Collection.read(CASES / name)
    (error,) = collection.errors
    assert all(word in error for word in words)
    assert not len(collection)


def test_a_folder_of_every_format_and_three_bad_files(rigged, run, put, rows, tmp_path):
    folder = put("in/plain.txt", DEBT).parent
    for name in ("talk.srt", "meeting.vtt", "page-break.docx", "minutes.pdf", "quote-start.tsv"):
        shutil.copy(CASES / name, folder)
    put("in/notes.md", "Prices [soared](https://example.org/flooded).\n\n```\nflooded = 1\n```\n")
    put("in/page.html", "<nav>Home</nav><p>Prices soared</p><script>flooded()</script>")
    put("in/posts.csv", f"id,Body\n1,{COMPLAINTS}\n")
    put("in/posts.json", json.dumps([{"text": PRICES}]))
    put("in/posts.jsonl", json.dumps({"text": COMPLAINTS}))
    book = openpyxl.Workbook()
    for cell in ("text", DEBT):
        book.active.append([cell])
    book.save(folder / "posts.xlsx")
    put("in/bad-cut.docx", (CASES / "page-break.docx").read_bytes()[:2000])
    put("in/bad-deep.jsonl", '{"text": ' + "[" * 1100 + "]" * 1100 + "}")
    (folder / "bad-loop.txt").symlink_to("bad-loop.txt")

    result = run("annotate", "in", "--summary", "counts.csv")

    counts = rows(tmp_path / "counts.csv")
    assert {row["source"][3:]: (int(row["words"]), int(row["metaphors"])) for row in counts} == {
        "meeting.vtt": (18, 3),
        "minutes.pdf": (59, 5),
        "notes.md": (2, 1),
        "page-break.docx": (4, 1),
        "page.html": (2, 1),
        "plain.txt": (5, 2),
        "posts.csv#1": (4, 1),
        "posts.json#1": (3, 1),
        "posts.jsonl#1": (4, 1),
        "posts.xlsx#1": (5, 2),
        "quote-start.tsv#1": (9, 2),
        "quote-start.tsv#2": (3, 1),
        "talk.srt": (18, 3),
    }
    errors = [line.split(": ")[1] for line in result.err.splitlines() if line.startswith("Error")]
    assert sorted(errors) == ["in/bad-cut.docx", "in/bad-deep.jsonl", "in/bad-loop.txt"]
    assert 'Reading the column "Body" of in/posts.csv' in result.err
    assert result.failed
