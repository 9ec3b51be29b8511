import json
import lzma
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_metaphor.components import gold
from spacy_metaphor.corpora.convert import Converter
from spacy_metaphor.corpora.files import Assets
from spacy_metaphor.corpora.marked import around, nltk_excerpt, read_model_labelled
from spacy_metaphor.errors import InputError

from .sample_assets import write_assets


@pytest.fixture(scope="module")
def converter(tmp_path_factory):
    return Converter(Assets(write_assets(tmp_path_factory.mktemp("assets")), verify=False))


def marked(doc, key):
    return [(span.text, span.label_) for span in doc.spans[key]]


def test_every_third_review_is_test_data_and_its_other_words_are_in_no_phrase(converter):
    files = dict(converter.film_reviews())
    assert [len(files[f"film-reviews/{split}"]) for split in ("train", "dev", "test")] == [3, 1, 2]
    assert marked(files["film-reviews/test"][0], "phrase") == [
        ("the plot", "LITERAL"),
        ("runs out of steam", "METAPHOR"),
        (", and so do we .", "LITERAL"),
    ]


def test_nonsense_is_left_out_and_only_the_head_of_b_is_labelled(converter):
    ((_, docs),) = converter.jankowiak()
    assert [marked(doc, "metaphor") for doc in docs] == [
        [("store", "LITERAL")],
        [("store", "METAPHOR")],
    ]


def test_an_idiom_is_labelled_whole_and_capped_in_training(converter):
    files = dict(converter.magpie())
    uses = [use for doc in files["magpie/train"] for use in marked(doc, "idiom")]
    assert (
        sorted(uses)
        == [("spilled the beans", "IDIOM")] * 8 + [("spilled the beans", "LITERAL")] * 8
    )
    assert not {d.text for d in files["magpie/train"]} & {d.text for d in files["magpie/test"]}


def test_only_lone_words_and_literal_ones_get_a_word_label(converter):
    metaphor, literal = dict(converter.model_labelled())["written/verbs/train"]
    np.testing.assert_array_equal(gold.get_metaphors(metaphor), [np.nan, 1, *[np.nan] * 4])
    assert marked(literal, "metaphor") == [("soared", "LITERAL")]


def test_a_bad_line_is_named(converter, tmp_path):
    (tmp_path / "bad.jsonl.xz").write_bytes(lzma.compress(b'\n{"text": "No labels."}'))
    with pytest.raises(InputError, match="line 2 is not a labelled passage"):
        list(read_model_labelled(tmp_path / "bad.jsonl.xz", converter.english))


@given(st.integers(0, 30), st.integers(1, 3), st.integers(0, 30), st.booleans())
def test_a_stretch_keeps_its_words_when_its_sentence_is_cropped(before, length, after, crop):
    words = [f"w{i}" for i in range(before + length + after)]
    text, (start, end) = around(words, before, before + length, crop=crop)
    assert text[start:end].split() == words[before : before + length]


@pytest.mark.parametrize(
    "corpus, raw",
    [
        ("brown", "``/`` Tea/nn &/cc 1/2/cd pie/nn ?/. ?/. ''/''"),
        ("masc_tagged", "``_`` Tea_NN &_CC 1/2_CD pie_NN ?_. ''_''"),
        ("nps_chat", "&quot;Tea &amp; 1/2 pie?&quot;"),
    ],
)
def test_standoff_labels_count_in_the_text_without_markup(corpus, raw, monkeypatch):
    text = '"Tea & 1/2 pie?"'
    monkeypatch.setattr("spacy_metaphor.corpora.marked._raw", lambda *_: raw)
    assert nltk_excerpt(corpus, "a", 0, len(raw), zlib.crc32(text.encode())) == text


def test_standoff_labels_count_in_the_text_with_single_spaces(converter, tmp_path, monkeypatch):
    source = ["gutenberg", "tale.txt", 5, 24, zlib.crc32(b"They gave it up.")]
    row = {"split": "train", "nltk": source, "mwes": [["VPC.full", [[5, 9], [13, 15]]]]}
    path = tmp_path / "mwes.jsonl.xz"
    path.write_bytes(lzma.compress(json.dumps(row).encode()))

    monkeypatch.setattr(
        "spacy_metaphor.corpora.marked._raw", lambda *_: "Yes. They  gave\r\nit up. So."
    )
    ((_, doc),) = read_model_labelled(path, converter.english)
    assert (doc.text, gold.get_mwes(doc)) == ("They gave it up.", [((1, 3), "VPC.full")])

    monkeypatch.setattr(
        "spacy_metaphor.corpora.marked._raw", lambda *_: "Another edition of the tale."
    )
    with pytest.raises(InputError, match=r"tale\.txt in NLTK's gutenberg is not the text"):
        list(read_model_labelled(path, converter.english))
