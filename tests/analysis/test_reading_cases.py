"""Files that were once misread, each of which stands for a kind of fault."""

import json
import shutil
import sys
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


SPEECH = (
    "prices soared all through the spring and the rumour spread like wildfire so complaints "
    "flooded the office while the mayor weathered the storm until somebody spilled the beans "
    "and the whole scheme collapsed"
)
STORY = "Prices soared all spring, and the rumour spread like wildfire."


def text_of(name):
    return " ".join(" ".join(document.text for document in Collection.read(CASES / name)).split())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *((name, SPEECH) for name in ("rollup3.srt", "blank-lines.vtt", "chat.txt")),
        (
            "caps.srt",
            "HERE IS THE TRUTH: PRICES SOARED ALL SPRING. THE RUMOUR SPREAD LIKE WILDFIRE. "
            "THE STORM BROKE AT LAST: WE SANK. COMPLAINTS FLOODED THE OFFICE. AND THAT WAS THAT. "
            "IT COLLAPSED AT 10:30 TONIGHT.",
        ),
        (
            "sdh.srt",
            "Prices soared. Who is it? Me. The rumour spread. It collapsed. We sank. "
            "If x < 3 and y > 2, we sink.",
        ),
        ("emptymain.html", f"Storm over rents {STORY}"),
        ("stream.html", STORY),
        ("self-closed.xhtml", "Chapter one. Prices soared."),
        (
            "indented.md",
            "Prices soared last year. A flood of debt drowned us. [Host]: Outrageous. The end.",
        ),
    ],
)
def test_the_words_and_no_others(name, text):
    assert text_of(name) == text


def test_pdfs(rigged, run, rows, tmp_path):
    assert text_of("cols-rowwise.pdf") == text_of("cols.pdf") != ""
    names = ("plain.pdf", "footer-dot.pdf", "halfscan.pdf")
    result = run("annotate", *(CASES / name for name in names), "--summary", "counts.csv")
    assert [row["words"] for row in rows(tmp_path / "counts.csv")] == ["1372", "1372", "707"]
    assert "halfscan.pdf: 3 of its 6 pages hold no text (2, 4, 6)" in result.err


def test_a_news_export(rigged, run, rows, tmp_path):
    run("annotate", CASES / "news-export.docx", "--summary", "counts.csv")
    found = rows(tmp_path / "counts.csv")
    assert [(row["words"], row["title"], row["publication"], row["date"]) for row in found] == [
        (words, f"Town story {n}", "The Harbour Post", f"March {n}, 2020 Monday")
        for n, words in enumerate(("10", "10", "9"), start=1)
    ]


@pytest.mark.parametrize(
    ("name", "by", "bins", "groups"),
    [
        ("two-digit.csv", "date", "year", "1961 1973 1981"),
        ("fiscal.csv", "year", None, "2009-10 2010-11 2011-12 2012-13 2013-14"),
        ("long-date.csv", "date", "month", "2020-05 2020-09"),
        ("timestamps.jsonl", "created_utc", "month", "2021-01 2021-02 2021-03 2021-04"),
    ],
)
def test_dates(rigged, run, rows, tmp_path, name, by, bins, groups):
    options = ["--by", by, *(["--bin", bins] if bins else [])]
    result = run("compare", CASES / name, "--count", "all", *options, "-o", "table.csv")
    assert [row[by] for row in rows(tmp_path / "table.csv")] == groups.split()
    assert ("is ambiguous" in result.err) == (name == "two-digit.csv")


def test_only_input_paths_are_expanded(rigged, run, put, rows, tmp_path, monkeypatch):
    for name in ("economy.txt", "economics.txt", "[e].txt", "e.txt"):
        put(name, "The economy soared.")
    run("annotate", "econom*", "[e].txt", "--summary", "counts.csv")
    sources = [row["source"] for row in rows(tmp_path / "counts.csv")]
    assert sources == ["economics.txt", "economy.txt", "[e].txt"]
    # Typer's own expansion, of every argument, runs only on Windows.
    settings = {}
    monkeypatch.setattr("spacy_metaphor.cli.app", lambda **given: sys.exit(settings.update(given)))
    run("annotate")
    assert settings["windows_expand_args"] is False


@pytest.mark.parametrize(
    ("name", "library"),
    [("minutes.pdf", "pypdfium2"), ("stream.html", "selectolax"), ("a.xlsx", "python_calamine")],
)
def test_a_missing_extra_is_named_before_any_work(run, put, monkeypatch, tmp_path, name, library):
    monkeypatch.setitem(sys.modules, library, None)
    put("in/a.txt", DEBT)
    put(f"in/{name}", "")
    result = run("annotate", "in", "-o", "lines.csv")
    assert result.failed and f"Reading in/{name} needs" in result.err and "[studies]" in result.err
    assert not (tmp_path / "lines.csv").exists()
