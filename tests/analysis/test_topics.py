import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_metaphor.analysis.filtering.topics import WINDOW, Topic
from spacy_metaphor.analysis.records.words import linked_ranges
from spacy_metaphor.errors import InputError


def find(topic, marked):
    """Metaphors stand in square brackets, and "|" starts a sentence."""
    text = re.sub(r"[\[\]|]", " ", marked)
    sentences = [match.start() for match in re.finditer(r"^|\|", marked)]
    found = re.finditer(r"(?<=\[).*?(?=\])", marked)
    items = [{"start": match.start(), "end": match.end()} for match in found]
    topic = Topic(topic) if isinstance(topic, str) else topic
    found = topic.near({"text": text, "sentences": sentences}, items)
    topic.hits += sum(map(bool, found))
    return found


@pytest.mark.parametrize(
    ("about", "marked", "expected"),
    [
        ("econom*,inflation", "The Economy is [sick]. |It [died].", ["Economy", ""]),
        ("econom*,inflation", "The economy let inflation [soar]", ["inflation"]),
        (
            "tax; policy",
            "Taxes [bite]. |Policies [bite]. |Taxis [bite].",
            ["Taxes", "Policies", ""],
        ),
        ("cost of living,cost", "The cost of\nliving [soared]", ["cost of living"]),
        ("health care", "health-care is [sick]", ["health-care"]),
        ("*flation", "[Taming] stagflation's rise", ["stagflation"]),
        ("war", "A [bitter] reward", [""]),
        ("US", "It [hit] us. |It [hit] the US.", ["", "US"]),
        ("growth", "Fast [growth]. |It [killed growth off].", ["", "growth"]),
        ("c++", "c++ [died]", ["c++"]),
    ],
)
def test_near_in_the_same_sentence(about, marked, expected):
    assert find(about, marked) == expected


@given(st.integers(0, 2 * WINDOW), st.sampled_from([" ", ", ", " - ", "\n"]), st.booleans())
def test_the_window_counts_words_either_way(between, gap, backwards):
    words = ["debt", *["isn't"] * between, "[soars]"]
    marked = gap.join(reversed(words) if backwards else words)
    assert find("debt", marked) == ["debt" if between < WINDOW else ""]


def test_a_link_reaches_past_the_window_and_beats_a_nearer_word():
    text = f"Debt {'and so on ' * 5}tax soars"
    item = {"start": len(text) - 5, "end": len(text), "linked": [[0, 4]]}
    assert Topic("debt,tax").near({"text": text, "sentences": [0]}, [item]) == ["Debt"]


@pytest.mark.parametrize(
    ("words", "heads", "deps", "metaphor", "expected"),
    [
        ("Debt ate our profits", [1, 1, 3, 1], "nsubj ROOT poss dobj", 1, "Debt our profits"),
        ("Debt is truly cancer", [1, 1, 1, 1], "nsubj ROOT advmod attr", 3, "Debt"),
        ("Debt lies in ruins", [1, 1, 1, 2], "nsubj ROOT prep pobj", 3, "Debt"),
        ("a flood of debt", [1, 1, 1, 2], "det ROOT prep pobj", 1, "of debt"),
        ("debt that soars", [0, 2, 0], "ROOT nsubj relcl", 2, "debt that"),
        ("Debt rose and hope died", [1, 1, 1, 4, 1], "nsubj ROOT cc nsubj conj", 4, "hope"),
    ],
)
def test_linked_words(words, heads, deps, metaphor, expected):
    doc = Doc(Vocab(), words.split(), heads=heads, deps=deps.split())
    linked = linked_ranges(doc, metaphor, metaphor)
    assert [doc.text[start:end] for start, end in linked] == expected.split()


def test_no_links_without_a_parse():
    assert linked_ranges(Doc(Vocab(), ["Debt", "soars"]), 1, 1) == []


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("The {economy} is [sick].", "economy"),
        ("Our economic {recovery} [stalled].", "economic"),
        ("The economy's {recovery} [stalled].", "economy"),
        ("The {recovery} of our national economy [stalled].", "economy"),
        ("{Trade} and the economy [collapsed].", "economy"),
        ("We have an economy, {which} [limps].", "economy"),
        ("The economy is large. |But {it} is [sick].", "economy"),
        ("We face [an economic STORM].", "economic"),
        ("{Wages} [sank] in this economy.", ""),
        ("In the economy the {workers} [sank].", ""),
        ("The bill hurts the economy. |{It} is [poison].", ""),
        ("The economy is large. |When the bill came, {it} was [poison].", ""),
        ("He spoke with [ECONOMY].", ""),
    ],
)
def test_about_goes_by_what_names_the_target(marked, expected):
    """The target is in braces, and flagged words are in capitals."""
    text = re.sub(r"[][{}|]", "", marked)
    at = {mark: len(re.sub(r"[][{}|]", "", marked.partition(mark)[0])) for mark in "[]{}|"}
    phrase = {"start": at["["], "end": at["]"], "target_confidence": 0.9}
    phrase |= {"target_start": at["{"] if "{" in marked else None, "target_end": at["}"]}
    flagged = [{"start": m.start(), "end": m.end()} for m in re.finditer("[A-Z]{2,}", text)]
    record = {"text": text, "sentences": [0, at["|"]], "metaphors": flagged}
    assert Topic("econom*").about(record, [phrase]) == [expected]


def test_no_hits_has_a_cause():
    topic = Topic("debt,infaltion")
    find(topic, "Prices [soared].")
    with pytest.raises(InputError, match='no text has "debt" or "infaltion"'):
        topic.require_hits(by_target=False)
    find(topic, "Debt is bad. |Prices [soared].")
    with pytest.raises(InputError, match="no metaphor is within"):
        topic.require_hits(by_target=False)
    find(topic, "Debts [soared].")
    topic.require_hits(by_target=False)
    assert topic.unseen == ["infaltion"]


@pytest.mark.parametrize(
    ("about", "message"), [(" , ", "empty"), ("tax,*", "no letters"), ("*a*b*", "wildcards")]
)
def test_malformed_topic(about, message):
    with pytest.raises(InputError, match=message):
        Topic(about)
