"""Finding a topic's words in a text, and the metaphors that are said of them or near them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import itemgetter

from ...errors import InputError
from ...words.function_words import FUNCTION_WORDS
from ..records import Finding, Range, Record
from .targets import spoken_of

# A topic word is near a metaphor if it is among this many words before or after it.
WINDOW = 6
_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_LONGEST_WORD = 40
_MOST_WILDCARDS = 2


class Topic:
    """Words or phrases between commas, as in "econom*, inflation, cost of living"."""

    def __init__(self, about: str) -> None:
        terms = (" ".join(term.split()).strip("\"“”'‘’") for term in re.split("[,;]", about))
        self.terms = list(dict.fromkeys(filter(None, terms)))
        if not self.terms:
            raise InputError('The topic is empty. Give its words, as in "econom*,inflation".')
        longest_first = sorted(self.terms, key=len, reverse=True)
        self._pattern = _whole_words("|".join(map(_pattern_of, longest_first)))
        self._mentioned: set[str] = set()
        self._last: tuple[str, list[Range]] = ("", [])
        self.hits = 0  # How many findings have been kept for it.

    def about(self, record: Record, phrases: Sequence[Finding]) -> list[str]:
        """For each phrase, the topic word that it is said of, as written; or ""."""
        text, found = record["text"], []
        mentions = self._mentions(text)
        for phrase in phrases:
            ranges = spoken_of(record, phrase) if mentions else ()
            mention = next(filter(None, (_overlapping(mentions, *each) for each in ranges)), None)
            found.append(" ".join(text[slice(*mention)].split()) if mention else "")
        return found

    def near(self, record: Record, findings: Sequence[Finding]) -> list[str]:
        """For each, the nearest topic word in its sentence, or one that a parse links to it."""
        text, bounds, found = record["text"], record["sentences"], []
        if not (mentions := self._mentions(text)):
            return [""] * len(findings)
        for finding in findings:
            item = (finding["start"], finding["end"])
            linked = (_overlapping(mentions, *each) for each in finding.get("linked", ()))
            candidates = [(0, mention) for mention in linked if mention]
            at, sentence = bisect_left(mentions, item[:1]), bisect_right(bounds, item[0])
            for mention in mentions[max(at - 1, 0) : at + 2]:
                if bisect_right(bounds, mention[0]) == sentence:
                    candidates.append((_distance(text, item, mention), mention))
            # A topic word that is itself the metaphor is not said of itself.
            others = [each for each in candidates if not _covers(each[1], item)]
            distance, (first, last) = min(others, default=(WINDOW + 1, item))
            found.append(" ".join(text[first:last].split()) if distance <= WINDOW else "")
        return found

    def _mentions(self, text: str) -> list[Range]:
        if text is not self._last[0]:
            self._last = text, [match.span() for match in self._pattern.finditer(text)]
            self._mentioned.update(text[start:end] for start, end in self._last[1])
        return self._last[1]

    @property
    def unseen(self) -> list[str]:
        """The terms that no text has had so far: perhaps they are misspelt."""
        patterns = {term: _whole_words(_pattern_of(term)) for term in self.terms}
        return [term for term, own in patterns.items() if not any(map(own.search, self._mentioned))]

    def require_hits(self, by_target: bool) -> None:
        """Say why, if nothing has been kept."""
        if self.hits:
            return
        words = " or ".join(f'"{term}"' for term in self.terms)
        if self._mentioned:
            how = "said of it" if by_target else f"within {WINDOW} words of it in the same sentence"
            raise InputError(
                f"The topic has no hits: {words} occurs in the texts, but no metaphor is {how}. "
                f"Add more of the topic's words{', or try --near' * by_target}."
            )
        raise InputError(
            f"The topic has no hits: no text has {words}. Check the spelling, put commas between "
            'the words, and use * for any ending, as in "econom*,inflation".'
        )


def _whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)


def _pattern_of(term: str) -> str:
    if not any(map(str.isalnum, term)):
        raise InputError(f'The topic word "{term}" has no letters. Write it as in "econom*".')
    if term.count("*") > _MOST_WILDCARDS:
        raise InputError(f'The topic word "{term}" has more than {_MOST_WILDCARDS} wildcards.')
    if term.isupper() and term.lower() in FUNCTION_WORDS:  # "US" is not "us".
        return f"(?-i:{re.escape(term)})"
    special = {"*": rf"\w{{0,{_LONGEST_WORD}}}", "'": "['’]", "’": "['’]"}
    special[" "] = special["-"] = r"[\s\-‐‑]+"
    parts = [special.get(letter) or re.escape(letter) for letter in term]
    if re.search(r"[^aeiou\W]y$", term, re.IGNORECASE):
        parts[-1] = "(?:y|ies)"
    elif term[-1].isalpha():
        parts.append("(?:es)?" if term.lower().endswith(("s", "x", "z", "ch", "sh")) else "s?")
    return "".join(parts)


def _overlapping(mentions: list[Range], start: int, end: int) -> Range | None:
    at = bisect_left(mentions, end, key=itemgetter(0)) - 1
    return mentions[at] if at >= 0 and mentions[at][1] > start else None


def _covers(outer: Range, inner: Range) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _distance(text: str, one: Range, other: Range) -> int:
    """1 for neighbours, and so on up to just past the window."""
    start, end = min(one[1], other[1]), max(one[0], other[0])
    if end - start > WINDOW * _LONGEST_WORD:
        return WINDOW + 1
    return 1 + len(_WORD.findall(text, start, end))
