import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.training import Example

from spacy_metaphor.components import gold
from spacy_metaphor.components.meanings import Images
from spacy_metaphor.encoding.tokens import Tokens
from spacy_metaphor.schema import MEANINGS, OUTPUTS, REACH, Schema

ENGLISH = spacy.blank("en")
TEXT = "The scandal opened a tin of worms"


@pytest.fixture(scope="module")
def script():
    """Three words of one image, of which two say ANIMAL, and two point at "scandal"."""
    words = {"metaphor": "opened tin worms", "phrase": "opened tin worms"}
    domains = {"CONTAINER": "opened", "ANIMAL": "tin worms", "TROUBLE": "opened tin worms"}
    return {"outputs": list(OUTPUTS), **words, **domains, "-1": "opened", "-5": "worms"}


def test_a_phrase_has_one_meaning_and_its_words_agree(scripted, script):
    doc = scripted(**script | {"phrase": "opened a tin of worms"})(TEXT)
    (phrase,) = doc._.metaphor_phrases
    assert (phrase._.metaphor_target.text, phrase._.metaphor_target_domain) == (
        "scandal",
        "TROUBLE",
    )
    assert {token._.metaphor_domain for token in doc._.metaphors} == {"ANIMAL"}
    assert phrase._.metaphor_domain_confidence < phrase._.metaphor_target_domain_confidence


def test_a_users_row_wins(scripted, script, tmp_path):
    (tmp_path / "own.csv").write_text("lemma,domain\nworm,FISHING\n")
    script = script | {"phrase": "opened a tin of worms"}
    doc = scripted(detector={"domains": str(tmp_path / "own.csv")}, **script)(TEXT)
    assert doc._.metaphor_phrases[0]._.metaphor_domain == "FISHING"
    assert {token._.metaphor_domain for token in doc._.metaphors} == {"FISHING"}


def test_function_words_that_may_be_in_the_phrase_keep_an_image_whole(scripted, script):
    strict = scripted(**script)(TEXT)
    assert [phrase.text for phrase in strict._.metaphor_phrases] == ["opened", "tin of worms"]
    # The scripted model gives "a" and "of" 0.018.
    doc = scripted(detector={"phrase_threshold": 0.03}, **script)(TEXT)
    assert [phrase.text for phrase in doc._.metaphor_phrases] == ["opened a tin of worms"]


@given(st.integers(0, 2**16), st.lists(st.integers(1, 60), min_size=1, max_size=3))
def test_a_target_lies_in_its_doc_and_outside_its_phrase(seed, lengths):
    random, schema = np.random.default_rng(seed), Schema.of(MEANINGS)
    tokens = Tokens([Doc(ENGLISH.vocab, ["storm"] * length) for length in lengths])
    own = [sorted(random.choice(length + 1, 2, replace=False)) for length in lengths]
    ranges = [(a + first, b + first) for (a, b), first in zip(own, tokens.starts, strict=False)]
    images = Images(tokens, ranges, np.ones(len(tokens), dtype="f"))
    logits = random.normal(0, 3, (len(images.queries), schema.width)).astype("f")
    for (_, meaning), (a, b), length in zip(
        images.decode(schema, logits), own, lengths, strict=True
    ):
        assert meaning.target in (None, *range(a), *range(b, length))
        assert 1 <= meaning.vividness <= 3 and 0 < meaning.target_confidence <= 1


def test_a_gold_target_follows_its_word_into_other_tokens():
    words = ["prices", "of", "ice-cream", "soared"]
    reference = Doc(ENGLISH.vocab, words, [True, True, True, False])
    gold.set_meanings(reference, {(3, 4): gold.GoldMeaning("HEIGHT", 0, "NO SUCH DOMAIN")})
    example = Example(ENGLISH(reference.text), reference)
    targets = gold.align_targets(example, Schema.of(MEANINGS))
    assert targets["target"].values[5].argmax() == REACH - 5
    assert [targets[name].labelled.sum() for name in MEANINGS] == [1, 1, 0, 0]
