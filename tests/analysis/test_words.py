"""Punctuation, markup and emoji through the command, on the real weights."""

from pathlib import Path

import pytest

CASES = Path(__file__).with_name("cases")


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        # "soared-and" is a hyphenated word, and so one.
        ("dashes.csv", [5, 5, 5, 7, 5, 7, 5, 5, 4, 4, 4, 4, 5]),
        ("posts.csv", [2, 4, 4, 4, 4, 3, 4, 7, 5, 6]),
    ],
)
def test_only_words_are_counted_and_none_is_hidden(run, rows, name, counts):
    assert not run("annotate", CASES / name, "-o", "out.csv", "--summary", "summary.csv").failed
    summary = rows("summary.csv")
    assert [int(row["words"]) for row in summary] == counts
    for written, document in zip(rows(CASES / name), summary, strict=True):
        found = {row["word"] for row in rows("out.csv") if row["source"] == document["source"]}
        expected = {word for word in ("soared", "sank", "flooded") if word in written["text"]}
        assert expected <= {word.removesuffix("-and") for word in found}


@pytest.mark.parametrize("mark", ["!", "😂"])
def test_a_long_run_of_marks_is_no_word(run, rows, mark):
    Path("post.txt").write_text(f"Prices soared{mark * 20_000} and wages sank.", "utf-8")
    assert not run("annotate", "post.txt", "-o", "out.csv", "--summary", "summary.csv").failed
    assert rows("summary.csv")[0]["words"] == "5"
    assert "soared" in [row["word"] for row in rows("out.csv")]
