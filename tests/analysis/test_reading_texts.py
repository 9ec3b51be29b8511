"""Files that hold one text, languages, pipes and failing disks."""

import io
import os
import random
import subprocess
import sys
from pathlib import Path

import docx
import pypdfium2
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_BREAK
from hypothesis import given
from hypothesis import strategies as st

from spacy_metaphor.analysis import Collection
from spacy_metaphor.reading.text import open_text

CASES = Path(__file__).with_name("cases")
FRENCH = (
    "Les prix ont flambé au printemps, et les plaintes ont inondé le bureau du ministre, "
    "qui a aussitôt attaqué le projet."
)
posix = pytest.mark.skipif(os.name != "posix", reason="needs pipes and resource limits")


def text_of(source, **options):
    collection = Collection.read([source], **options)
    assert not collection.errors
    (document,) = collection
    return document.text


@given(st.integers(0, 20), st.sampled_from("£é’—\xa0"), st.sampled_from(["utf-8", "utf-8-sig"]))
def test_a_stray_byte_spoils_nothing(place, stray, encoding):
    text = "It’s a “flood”—of cafés."
    content = text[:place].encode(encoding) + stray.encode("cp1252") + text[place:].encode()
    with open_text(io.BytesIO(content)) as file:
        assert file.read() == text[:place] + stray + text[place:]


@pytest.mark.parametrize("word", ["Wałęsa", "Москва", "北京", "ﬁrst", "🔥"])
def test_a_stray_byte_beside_other_scripts(put, word):
    assert text_of(put("a.txt", f"See {word} for ".encode() + b"\xa35")) == f"See {word} for £5"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(put, monkeypatch, encoding):
    monkeypatch.setattr("spacy_metaphor.reading.text._SAMPLE_BYTES", 100)
    text = "Plain words. " * 20 + "It’s a café."
    assert text_of(put("a.txt", text, encoding)) == text


def test_windows_text_that_is_partly_valid_utf8(put):
    text = "The “CAFÉ” sank; JOSÉ’S too."
    assert text_of(put("a.txt", text, "cp1252")) == text


def test_word_breaks_and_hidden_text(tmp_path):
    document = docx.Document()
    document.styles.add_style("Secret", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    child = document.styles.add_style("Aside", WD_STYLE_TYPE.CHARACTER)
    child.base_style = document.styles["Secret"]
    document.styles.add_style("Note", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    paragraph = document.add_paragraph()
    paragraph.add_run("Prices").add_break(WD_BREAK.COLUMN)
    paragraph.add_run("never ").font.hidden = True
    paragraph.add_run("hardly ", "Aside")
    paragraph.add_run("soared", "Secret").font.hidden = False
    document.add_paragraph("A private note", "Note")
    document.save(tmp_path / "a.docx")
    assert text_of(tmp_path / "a.docx") == "Prices\nsoared"


def test_pdf_runs_across_pages_without_their_margins():
    text = text_of(CASES / "minutes.pdf")
    assert text.startswith("A hard year\nPrices soared") and text.endswith("no way out.")
    assert "a long-\nterm cure, and that the\ntown would" in text
    assert "Minutes" not in text and "Page" not in text


def test_a_pdf_without_text_is_named(tmp_path):
    scan = pypdfium2.PdfDocument.new()
    scan.new_page(100, 100)
    scan.save(tmp_path / "scan.pdf")
    (error,) = Collection.read(tmp_path / "scan.pdf").errors
    assert "OCR" in error


def vtt(*cues):
    blocks = (f"id-{i}\n00:0{i}.000 --> 00:0{i}.900 align:start\n{c}" for i, c in enumerate(cues))
    return "WEBVTT\nKind: captions\n\nNOTE a remark\n\n" + "\n\n".join(blocks)


def srt(*cues):
    return "".join(f"{i}\n00:00:0{i},000 --> 00:00:0{i},900\n{c}\n\n" for i, c in enumerate(cues))


@pytest.mark.parametrize("name", ["a.vtt", "a.SRT", "a.txt"])
@pytest.mark.parametrize("form", [vtt, srt])
@pytest.mark.parametrize(
    ("cues", "text"),
    [
        (["<v Al B>We sank</v>", "<v Al B>fast.</v>", "<v Bo>No.</v>"], "We sank fast.\n\nNo."),
        (["al (he/him): We sank", "al (he/him): fast.", "Bo: No."], "We sank fast.\n\nNo."),
        (["Remember: we sank", "in", "1999", "MAN: No."], "Remember: we sank in 1999\n\nNo."),
        (["{\\an8}<i>We</i> &amp; you", "[music] ♪", "(sighs)\nsank"], "We & you sank"),
        (["- We sank.\n- No.", ">> Yes."], "We sank.\n\nNo.\n\nYes."),
        (["we<00:00.500><c> sank</c>", "we sank", "we sank\nso fast"], "we sank so fast"),
        (["No.", "No.", "No."], "No. No. No."),
    ],
)
def test_subtitles_give_what_is_said(put, name, form, cues, text):
    assert text_of(put(name, form(*cues))) == text


@pytest.mark.parametrize(("name", "form"), [("a.srt", srt), ("a.vtt", vtt)])
def test_empty_cues_are_no_damage(put, name, form):
    assert text_of(put(name, form("", "We sank in", "", "1929", ""))) == "We sank in 1929"


def test_untidy_subtitles_lose_nothing(put):
    assert text_of(put("a.srt", srt("We\n\nsank", "fast").replace("\n", " \n"))) == "We sank fast"
    assert text_of(put("a.vtt", vtt(" \nAl\xa0B: We sank", "Al B: fast"))) == "We sank fast"


@pytest.mark.parametrize(
    ("page", "text"),
    [
        (
            "<h1>Debt</h1><p>We <b>s</b>ank\n  &amp; died<br>fast<p>Ok",
            "Debt\n\nWe sank & died\nfast\n\nOk",
        ),
        ("<title>No</title><style>p{}</style><!-- no --><p hidden>No</p>Yes", "Yes"),
        (
            "<header>No</header><nav>No</nav><article><header>Yes</header></article><footer>No",
            "Yes",
        ),
        ("<div>Accept cookies</div><main>Yes<aside>No</aside></main>", "Yes"),
        ("<table><tr><td>We<td>sank</table><pre>so\nfast</pre>", "We\n\nsank\n\nso\nfast"),
        pytest.param("<span>" * 3000 + "Yes", "Yes", id="deep"),
        ("", ""),
    ],
)
def test_web_pages_give_their_prose(put, page, text):
    assert text_of(put("a.html", page)) == text


def test_a_saved_pages_parts_are_not_documents(put, tmp_path):
    put("News.html", "<p>Yes")
    put("News_files/advert.html", "<p>No")
    put("other_files/a.txt", "Too")
    assert [document.text for document in Collection.read(tmp_path)] == ["Yes", "Too"]


def test_markdown_without_code_and_targets(put):
    markdown = (
        "---\ntitle: No\n---\n# Debt\n\nWe **sank** `no` [fast][1].[^a]![no](no.png)\n\n"
        "```\nno\n```\n\n    no\n\n- Up\n- down\n\n[1]: no.html\n\n[^a]: Truly."
    )
    assert text_of(put("a.md", markdown)) == "Debt\n\nWe sank fast.\n\nUp\n\ndown\n\nTruly."
    assert text_of(put("b.md", "- " * 30 + "Deep")) == "Deep"


@pytest.mark.parametrize(
    "text", ["Use snake_case and/or MAX_SIZE, as he/she likes.", "UK/US EU/UK TCP/IP", "[1] A note"]
)
def test_prose_is_not_taken_for_markup(put, text):
    assert text_of(put("a.txt", text)) == text


def test_a_long_text_in_an_unknown_language_is_left_out(put):
    syllables = [first + last for first in "kmnptw" for last in "aiu"]
    words = ("".join(random.Random(seed).choices(syllables, k=3)) for seed in range(200))
    (error,) = Collection.read(put("a.txt", " ".join(words))).errors
    assert "it is not English" in error


def test_documents_plainly_not_in_english_are_left_out_and_named(put):
    kept = [
        "Les prix ont flambé.",
        "Apples, pears, flour, sugar, eggs, butter, milk, salt, oregano, basil, pasta, risotto.",
        f"{FRENCH} " + "That is what the minister said, and they have not forgotten it. " * 3,
    ]
    chinese = "春天物价飞涨，投诉像洪水一样涌进了部长的办公室。"
    files = put("a.tsv", "\n".join(["text", *kept, FRENCH])), put("b.txt", chinese)
    collection = Collection.read(files)
    assert [document.text for document in collection] == kept
    row, file = collection.errors
    assert "a.tsv#4: it is not English" in row and "b.txt: it is not English" in file
    assert len(Collection.read(files, language="any")) == 5
    assert text_of(put("c.txt", FRENCH), language="fr") == FRENCH


@posix
@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("mixed-encoding.txt", None),
        ("talk.srt", None),
        ("minutes.pdf", None),
        ("page-break.docx", None),
        ("truncated.jsonl", None),
        ("qualtrics.csv", "Q1"),
    ],
)
def test_pipes_and_streams_give_what_the_file_gives(name, column):
    expected = text_of(CASES / name, text_column=column)
    with subprocess.Popen(["cat", CASES / name], stdout=subprocess.PIPE) as cat:
        assert text_of(f"/dev/fd/{cat.stdout.fileno()}", text_column=column) == expected
    assert text_of(io.BytesIO((CASES / name).read_bytes()), text_column=column) == expected


@posix
def test_a_pipe_in_a_folder_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "a.txt")
    assert "a.txt" in Collection.read(tmp_path).warnings[0]


@pytest.mark.parametrize("name", ["page-break.docx", "minutes.pdf"])
def test_damage_anywhere_gives_a_text_or_an_error(put, name):
    content, chance = (CASES / name).read_bytes(), random.Random(0)
    failed = 0
    for place in chance.sample(range(len(content)), 15):
        damaged = content[:place] + chance.randbytes(40) + content[place + 90 :]
        collection = Collection.read(put(name, damaged))
        assert len(collection) + len(collection.errors) == 1
        failed += len(collection.errors)
    assert failed or name.endswith(".pdf")  # PDFium mends much.


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the size of files")
def test_a_full_temporary_disk_spares_the_files_that_fit(put):
    import resource

    big = b"The plan sank. " * 400_000
    files = [put("a.txt", "First"), put("b.txt", big), io.BytesIO(big), put("c.txt", "Last")]
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, limits[1]))
    try:
        collection = Collection.read(files)
        texts = [document.text for document in collection]
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert texts == ["First", "Last"]
    assert ["TMPDIR" in error for error in collection.errors] == [True, True]
