"""The words that name what a phrase is said of: its target, and those that go with it."""

import re
from bisect import bisect_right

from ...words.function_words import FUNCTION_WORDS
from ..records import Finding, Range, Record, within
from ..settings import LIKELY

_REACH = 120  # Characters either side of a target.
_FUNCTION_WORD = "|".join(sorted(filter(str.isalpha, FUNCTION_WORDS)))
_CONTENT = rf"(?<![\w'’-])(?!(?:{_FUNCTION_WORD})(?![\w-]))\w[\w-]*"
_DETERMINER = r"(?:(?:the|an?|our|their|its|his|her|my|your|this|that|these|those|all)\s+)"
_NOUNS = rf"{_CONTENT}(?:(?:['’]s?)?\s+{_CONTENT}){{0,2}}"
# "the economy's [recovery]", "economic growth [rate]"
_BEFORE = re.compile(rf"(?:{_CONTENT}(?:['’]s?)?(?:\s+|-)){{1,2}}$", re.I)
# "[recovery] of our economy", "[trade] and commerce"
_AFTER = re.compile(rf"\s+(?:of|and|or)\s+{_DETERMINER}?{_NOUNS}|-\w+", re.I)
# "the economy, [which]"
_ANTECEDENT = re.compile(rf"{_NOUNS}\W{{1,3}}$", re.I)
# "Our economy is strong. [It]"
_SUBJECT = re.compile(rf"\W*(?:(?:but|and|yet|so|if|when)\s+)?{_DETERMINER}?{_NOUNS}", re.I)
_WORD = re.compile(r"\w+")
_RELATIVES = frozenset({"which", "that", "who", "whose"})
_PRONOUNS = frozenset({"it", "its", "itself", "they", "them", "their", "themselves"})


def spoken_of(record: Record, phrase: Finding) -> list[Range]:
    """Where those words lie, the likeliest first. A phrase is about a topic that is among them."""
    text, start, end = record["text"], phrase["target_start"], phrase["target_end"]
    ranges = [] if start is None else [(start, end)]
    if ranges and ("checked" in phrase or phrase["target_confidence"] >= LIKELY):
        ranges += _round_target(record, start, end)
    # In "an economic storm", the phrase itself holds the topic. The image is never its own topic.
    ranges.append((phrase["start"], phrase["end"]))
    flagged = within(record["metaphors"], phrase["start"], phrase["end"])
    return [
        word.span()
        for each in ranges
        for word in _WORD.finditer(text, *each)
        if not within(flagged, *word.span())
    ]


def _round_target(record: Record, start: int, end: int) -> list[Range]:
    text, sentences = record["text"], record["sentences"]
    target, number = text[start:end].lower(), max(bisect_right(sentences, start) - 1, 0)
    first = max(sentences[number], start - _REACH)
    if target in _RELATIVES:
        found = [_ANTECEDENT.search(text, first, start)]
    elif target in _PRONOUNS:
        own = _SUBJECT.match(text, sentences[number], start)
        found = [own or (_SUBJECT.match(text, sentences[number - 1], start) if number else None)]
    else:
        found = [_BEFORE.search(text, first, start), _AFTER.match(text, end, end + _REACH)]
    return [match.span() for match in found if match]
