from dataclasses import replace

import pytest
from spacy.tokens import Doc

from spacy_metaphor.attributes.copying import span_as_doc
from spacy_metaphor.attributes.expressions import write_idioms
from spacy_metaphor.attributes.metaphors import Meaning, Phrase, has_meanings, write_phrases


def meaning_of(span):
    names = [f"metaphor_{name}" for name in Meaning._fields]
    target, *rest = map(span._.get, names)
    return (target and target.text, *rest)


MEANINGS = [("He", "MIND", 2.5, 0.9, 0.8, 0.7), (None, "", 1.5, 0.6, 0.5, 0.4)]


@pytest.fixture
def meant(rich):
    phrases = [
        Phrase(1, 4, "METAPHOR", 0.9, "PLANT", Meaning(0, *MEANINGS[0][1:])),
        Phrase(12, 15, "SIMILE", 0.8, "", Meaning(*MEANINGS[1])),
    ]
    write_phrases(rich, phrases, meanings=True)
    write_idioms(rich, [replace(rich._.idioms[0], meaning="To hide.", register="informal")])
    return rich


def test_meanings_survive(meant, carry):
    copy = carry(meant)
    assert list(map(meaning_of, copy._.metaphor_phrases)) == MEANINGS
    assert [(idiom.meaning, idiom.register) for idiom in copy._.idioms] == [
        ("To hide.", "informal")
    ]


def test_a_target_follows_a_join_and_is_none_outside_a_slice(meant):
    joined = Doc.from_docs([span_as_doc(meant[1:]), meant])
    targets = [span._.metaphor_target for span in joined._.metaphor_phrases]
    assert targets == [None, None, joined[15], None]
    assert meant[1:].as_doc(copy_user_data=True)[:3]._.metaphor_target is None


def test_another_span_has_no_meaning(meant):
    assert meaning_of(meant[5:7]) == (None, "", None, None, None, None)


def test_a_model_without_meanings_says_so(meant, carry):
    write_phrases(meant, [], meanings=True)
    assert has_meanings(carry(meant))
    write_phrases(meant, [Phrase(1, 4, "METAPHOR", 0.9)])
    assert not has_meanings(meant)
    with pytest.raises(ValueError, match="no meaning output"):
        _ = meant[1:4]._.metaphor_vividness


def test_a_merge_keeps_a_meaning_and_its_target(meant, carry):
    meant = Doc.from_docs([meant.copy(), meant])
    with meant.retokenize() as retokenizer:
        retokenizer.merge(meant[15:17])
        retokenizer.merge(meant[18:21])
    assert meaning_of(carry(meant)._.metaphor_phrases[2]) == (". He", *MEANINGS[0][1:])
