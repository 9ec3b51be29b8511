import numpy as np
import pytest
import spacy

from spacy_metaphor.analysis.labels import read_labelled
from spacy_metaphor.components import gold
from spacy_metaphor.errors import InputError

pytestmark = pytest.mark.usefixtures("rigged")

BLANK = spacy.blank("en")
TEXT = "We are drowning in debt. It’s a cold town. Letters flooded us, so a man slept like a rock."


@pytest.fixture
def sheet(run, put, rows):
    put("a.txt", TEXT)
    run("annotate", "a.txt", "-o", "out.csv", "--rows", "phrases")
    return rows("out.csv")


@pytest.fixture
def read(save_rows):
    def read(table, *saving):
        save_rows("out.csv", table, *saving)
        (doc,) = read_labelled("out.csv", BLANK)
        phrases = [span.text for span in doc.spans["phrase"] if span.label_ == gold.METAPHOR]
        outside = gold.get_targets(doc, "phrase") == 0
        return doc, phrases, " ".join(token.text for token in doc if outside[token.i])

    return read


def test_only_a_labelled_rows_words_are_labelled(sheet, read):
    sheet[1]["label"], sheet[2]["label"] = "no", ""
    doc, phrases, outside = read(sheet[::-1], "cp1252", ";")
    assert doc.text == TEXT and phrases == ["drowning in debt"]
    assert outside == "flooded us"
    assert np.isnan(gold.get_metaphors(doc)).all()


def test_reworded_rows(sheet, read):
    sheet[0]["phrase"], sheet[2]["phrase"] = "drowning", "Slept  like a rock "
    doc, phrases, outside = read(sheet)
    assert outside == "in debt"
    assert doc.text == TEXT and phrases == ["drowning", "flooded us", "slept like a rock"]


def test_added_rows(sheet, read):
    added = [
        {"phrase": "It's a cold town"},
        sheet[2] | {"phrase": "Letters"},  # A copy of another row.
        {"source": "a.txt", "phrase": "a thief", "context": "Time is a thief.", "label": "1"},
        {"phrase": "a", "context": "so a man", "label": "1"},
    ]
    doc, phrases, outside = read(sheet + added)
    assert doc.text == f"{TEXT}\n\nTime is a thief." and not outside
    assert phrases == [
        *("drowning in debt", "It’s a cold town", "Letters", "flooded us"),
        *("a", "like a rock", "a thief"),
    ]


@pytest.mark.parametrize(
    ("phrase", "cause"), [("a thief", '"a thief" is not in'), ("a", '"a" occurs 3 times')]
)
def test_a_phrase_that_cannot_be_placed_is_named(sheet, read, phrase, cause):
    with pytest.raises(InputError, match=f"data row 4: {cause}"):
        read([*sheet, {"phrase": phrase}])


def test_domains_and_targets_are_labels_too(sheet, read):
    sheet[0] |= {"domain": "money", "target": "debt", "vividness": "3"}
    sheet[1]["label"], sheet[2]["target"] = "0", ""
    doc, _, _ = read([*sheet, {"phrase": "cold", "target": "town"}])
    found = {doc[a:b].text: meaning for (a, b), meaning in gold.get_meanings(doc).items()}
    assert found == {
        "drowning in debt": ("MONEY", 4, "PEOPLE", 3),
        "like a rock": ("SUBSTANCE", gold.NO_TARGET, "COMMUNICATION", None),
        "cold": (None, 10, None, None),
    }
