import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_metaphor.cli.label import label
from spacy_metaphor.components import gold
from spacy_metaphor.corpora.docbin import write_docs
from spacy_metaphor.corpora.held_out import HeldOut
from spacy_metaphor.corpora.silver import lazy_silver
from spacy_metaphor.errors import InputError
from spacy_metaphor.training.label import PASSAGE_TOKENS, Teachers, TeacherText, make_passages

from ..evaluation.word_list import word_list_pipeline

TEXT = "Prices soared. They called it off."


def sentence_doc(text):
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    return nlp(text)


def test_teachers_are_averaged_as_logits_and_softened():
    teachers = Teachers(
        [
            word_list_pipeline({"soared": (0.9, 0.4)}),
            word_list_pipeline({"soared": (0.5,)}),
            word_list_pipeline(mwes=[(["called", "off"], "VPC.full")]),
        ]
    )
    (record,) = teachers.label([TeacherText("news", TEXT)])
    assert record["metaphor"] == [0, round(100 / (1 + 3 ** (-1 / 1.5))), 0, 0, 0, 0, 0, 0]
    assert record["novelty"] == [[1, 0.4]]
    assert record["mwes"] == [{"tokens": [4, 6], "category": "VPC.full", "confidence": 1.0}]
    assert (record["source"], record["sent_starts"]) == ("news", [0, 3])


def test_some_teacher_must_know_metaphors():
    with pytest.raises(InputError, match="metaphor_detector"):
        Teachers([word_list_pipeline(mwes=[(["called", "off"], "VPC.full")])])


def test_test_sentences_and_near_copies_are_left_out():
    held_out = HeldOut([sentence_doc("Prices soared . The old mill sank into the marsh at last .")])
    text = "PRICES soared! Wages soared. Then the old mill sank into the marsh. It rained."
    assert make_passages([TeacherText("", text)], held_out) == [("", "Wages soared. It rained.")]


@given(st.lists(st.integers(1, 150), max_size=12))
def test_passages_hold_each_sentence_once_and_whole(lengths):
    sentences = [f"{'word ' * length}end{i}." for i, length in enumerate(lengths)]
    passages = make_passages([TeacherText("", " ".join(sentences))], HeldOut())
    found = [f"{part.strip()}." for passage in passages for part in passage.text.split(".")[:-1]]
    assert sorted(found) == sorted(sentences)
    assert all(len(passage.text.split()) <= PASSAGE_TOKENS + 151 for passage in passages)


def test_the_command_writes_silver_and_replaces_none_unasked(tmp_path):
    (tmp_path / "texts").mkdir()
    (tmp_path / "texts/a.txt").write_text(f"{TEXT} This is a test.")
    write_docs(tmp_path / "test.spacy", [sentence_doc("This is a test.")])
    word_list_pipeline({"soared": (0.99,)}).to_disk(tmp_path / "teacher")
    arguments = ([tmp_path / "texts"], [str(tmp_path / "teacher")], tmp_path / "silver")

    label(*arguments, exclude=[tmp_path / "test.spacy"])
    shard = tmp_path / "silver/passages-0.jsonl.xz"
    (build,) = lazy_silver(shard, spacy.blank("en").vocab)
    assert build().text == TEXT
    assert np.flatnonzero(gold.get_metaphors(build())).tolist() == [1]

    with pytest.raises(InputError, match="--overwrite"):
        label(*arguments)
    shard.rename(shard.with_name("passages-7.jsonl.xz"))
    label(*arguments, overwrite=True)
    assert list(shard.parent.iterdir()) == [shard]
