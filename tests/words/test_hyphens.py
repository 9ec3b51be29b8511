import pytest

from spacy_metaphor.words.hyphens import find_joints, mend

is_known = {"rock", "solid", "flood", "ed", "flooded"}.__contains__


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("floo-\nded", "flooded"),
        ("flood‑ \r\n  ed", "flooded"),
        ("rock-\nsolid", "rock-solid"),
        ("rock\xad\nsolid", "rocksolid"),
        ("half-rock-\rsolid", "half-rock-solid"),
        ("COVID-\n19", "COVID-19"),
    ],
)
def test_a_broken_word_is_mended_and_counted_once(text, mended):
    assert mend(text, is_known) == mended
    assert list(find_joints(text))[-1][1] == len(text) - len(text.split()[-1])


@pytest.mark.parametrize("text", ["rock-\n\nsolid", "rock -\nsolid", "rock--\nsolid", "pre- and"])
def test_dashes_and_paragraphs_join_nothing(text):
    assert mend(text, is_known) == text
    assert not list(find_joints(text))
