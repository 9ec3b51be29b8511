from itertools import compress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_metaphor.pipelines import load_pipeline
from spacy_metaphor.words.masks import word_mask
from spacy_metaphor.words.tokenizer import WordTokenizer, separate_words

PLAIN = "Prices soared and wages sank"
# Each text, and its words.
DASHES = {
    "Prices soared--and wages sank.": PLAIN,
    "Prices soared—and wages sank.": PLAIN,
    "Prices _soared_ and wages _sank_.": PLAIN,
    'He said--"flooded with complaints"--and left.': "He said flooded with complaints and left",
    '"Prices soared!"—and wages sank.': PLAIN,
    "Prices soared,—and hopes sank;—all died.": "Prices soared and hopes sank all died",
    "Prices soared…and wages sank.": PLAIN,
    "Prices soared–and wages sank.": PLAIN,
    "Prices (soared)—wages sank.": "Prices soared wages sank",
    "“Prices soared”—wages sank.": "Prices soared wages sank",
    "Prices soared-and wages sank.": PLAIN,
    "Prices soared.—Wages sank.": "Prices soared Wages sank",
    "Prices **soared** and wages ~~sank~~.": PLAIN,
}
POSTS = {
    "Prices soared 😂😂😂😂 🔥🔥": "Prices soared",
    "Prices soared &amp; wages sank &gt; &lt;3": "Prices soared wages sank",
    "Prices soared & wages sank": "Prices soared wages sank",
    "Prices soared<br /><br />Wages sank": "Prices soared Wages sank",
    "@user1 @user2 Prices soared #drowning #DebtTsunami": "Prices soared drowning DebtTsunami",
    "Prices soared https://example.org/ab1(x-y!/z......... see": "Prices soared see",
    "Prices soared\\nWages sank": "Prices soared Wages sank",
    "prices soared.so we sank.it hurt": "prices soared so we sank it hurt",
    "Prices soared🔥and wages sank": PLAIN,
    "Prices soared!Wages sank?Hope died": "Prices soared Wages sank Hope died",
}
FRAGMENTS = [*'a1 \n—-!.,"<>&;@😂', "it's", "<br />", "&amp;", "&eacute;", "\\n", "!" * 60, ":"]


@pytest.fixture(scope="module")
def command():
    return separate_words(load_pipeline("bundled"))


def words_of(doc):
    return " ".join(token.text for token in compress(doc, word_mask(doc)))


@pytest.mark.parametrize(("text", "words"), (DASHES | POSTS).items())
def test_every_word_is_a_token_and_its_metaphors_are_found(command, text, words):
    doc = command(text)
    assert words_of(doc) == words
    found = {token.text for token in doc._.metaphors}
    assert found >= {"soared", "sank", "flooded"}.intersection(words.split())


@pytest.mark.parametrize("text", DASHES | POSTS)
def test_a_users_own_tokenizer_hides_no_metaphor(nlp, text):
    tokens = [token for token in nlp(text) if "soared" in token.text or "flooded" in token.text]
    assert tokens and all(token._.is_metaphor for token in tokens)


@pytest.mark.parametrize("text", ["Prices soared,—and we ate.", "They ate,—soared,—slept."])
def test_a_token_of_several_words_takes_its_best_words_score(nlp, command, text):
    (joined,) = [token for token in nlp(text) if "soared" in token.text]
    apart = command(text).char_span(joined.idx, joined.idx + len(joined))
    assert joined._.metaphor_score == pytest.approx(max(t._.metaphor_score for t in apart))


def test_markup_does_not_move_scores(command):
    plain = "I don't think the naïve firm's prices soared & sank."
    marked = "I don&#39;t think the na&iuml;ve firm&#x27;s prices <b>soared</b> &amp; sank."
    expected, scores = ([t._.metaphor_score for t in command(text)] for text in (plain, marked))
    assert list(filter(None, scores)) == pytest.approx(list(filter(None, expected)))


def test_ordinary_text_keeps_spacys_tokens(nlp, command):
    text = 'Dr. Li can\'t pay $1.50 (5%) at 1:30 p.m. to a "rock-solid" U.S.-based R&D, etc.\n\n'
    for ending in ("", "<br>", "!" * 200):
        ours = [(t.text, t.norm_, t.idx) for t in command.make_doc(text + ending)]
        theirs = [(t.text, t.norm_, t.idx) for t in nlp.make_doc(text)]
        assert ours[: len(theirs)] == theirs


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=30))
def test_no_character_is_lost(command, fragments):
    text = "".join(fragments)
    assert command.make_doc(text).text == text


@pytest.mark.parametrize("run", ["!", "😂", "!?", "(", ".:", "'s", "ha,", "$"])
def test_spacy_never_sees_a_long_run(nlp, run):
    lengths = []

    def watched(text):
        lengths.extend(map(len, text.split()))
        return nlp.tokenizer(text)

    doc = WordTokenizer(watched)(f"Prices soared {run * 5000} and sank{run * 5000}")
    assert max(lengths) < 100
    assert words_of(doc).startswith("Prices soared")
