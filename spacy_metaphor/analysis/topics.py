"""What a metaphor is said of: a topic word near it in its sentence, or linked to it by a parse."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..errors import InputError
from ..words import FUNCTION_WORDS

if TYPE_CHECKING:  # Saved results are searched without spaCy, which is slow to import.
    from spacy.tokens import Doc, Token

Range = tuple[int, int]
# A topic word is near a metaphor if it is among this many words before or after it.
WINDOW = 6
_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_LONGEST_WORD = 40
_MOST_WILDCARDS = 2
# Relations that only pass a link on: in "the collapse of the economy", it goes through "of".
_LINKING = frozenset({"prep", "agent", "dative", "pobj", "poss", "compound", "nmod", "conj"})
_MODIFYING = frozenset({"amod", "acl", "relcl", "acl:relcl", "appos", "compound", "nmod", "poss"})
_SUBJECTS = frozenset({"nsubj", "nsubjpass", "nsubj:pass"})
_ARGUMENTS = _SUBJECTS | {"dobj", "obj", "obl", "attr", "appos", "amod"}
# A word in one of these relations is said of its head's subject.
_PREDICATES = frozenset({"attr", "acomp", "xcomp", "conj", "oprd", "prep", "pobj", "dobj", "advcl"})
_MOST_STEPS = 3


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
        self._hits = 0

    def find(
        self,
        text: str,
        sentences: Sequence[int],
        items: Sequence[tuple[int, int, Sequence[Sequence[int]]]],
        offset: int = 0,
    ) -> list[str]:
        """For each item, the topic word that it is said of, as written; or "".

        sentences: where each sentence starts.
        items: each one's start and end, and the ranges that a parse links to it, if any.
        offset: where `text` starts, if it is part of a document in which the rest are counted.
        """
        mentions = [match.span() for match in self._pattern.finditer(text)]
        if not mentions:
            return [""] * len(items)
        self._mentioned.update(text[start:end] for start, end in mentions)
        starts, bounds = [start for start, _ in mentions], [at - offset for at in sentences]
        found = []
        for start, end, links in items:
            item = (start - offset, end - offset)
            candidates = [
                (0, mentions[at])
                for first, last in links
                if (at := bisect_left(starts, last - offset) - 1) >= 0
                and mentions[at][1] > first - offset
            ]
            at, sentence = bisect_left(starts, item[0]), bisect_right(bounds, item[0])
            for mention in mentions[max(at - 1, 0) : at + 2]:
                if bisect_right(bounds, mention[0]) == sentence:
                    candidates.append((_distance(text, item, mention), mention))
            # A topic word that is itself the metaphor is not said of itself.
            others = [each for each in candidates if not _covers(each[1], item)]
            distance, (first, last) = min(others, default=(WINDOW + 1, item))
            found.append(" ".join(text[first:last].split()) if distance <= WINDOW else "")
        self._hits += sum(map(bool, found))
        return found

    @property
    def unseen(self) -> list[str]:
        """The terms that no text given to `find` has had: perhaps they are misspelt."""
        patterns = {term: _whole_words(_pattern_of(term)) for term in self.terms}
        return [term for term, own in patterns.items() if not any(map(own.search, self._mentioned))]

    def require_hits(self) -> None:
        """Say why, if `find` has kept nothing so far."""
        if self._hits:
            return
        words = " or ".join(f'"{term}"' for term in self.terms)
        if self._mentioned:
            raise InputError(
                f"The topic has no hits: {words} occurs in the texts, but no metaphor is within "
                f"{WINDOW} words of it in the same sentence. Add more of the topic's words."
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


def _covers(outer: Range, inner: Range) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _distance(text: str, one: Range, other: Range) -> int:
    """1 for neighbours, and so on up to just past the window."""
    start, end = min(one[1], other[1]), max(one[0], other[0])
    if end - start > WINDOW * _LONGEST_WORD:
        return WINDOW + 1
    return 1 + len(_WORD.findall(text, start, end))


def linked_ranges(doc: "Doc", first: int, last: int) -> list[Range]:
    """Where the words lie that tokens `first` to `last` are said of. Without a parse, nowhere."""
    if not doc[first].dep:
        return []
    linked = {word.i: word for token in doc[first : last + 1] for word in _said_of(token)}
    outside = (word for i, word in sorted(linked.items()) if not first <= i <= last)
    return [(word.idx, word.idx + len(word)) for word in outside if word.pos_ != "ADP"]


def _said_of(token: "Token") -> list["Token"]:
    """Its arguments, the noun that it modifies, and the subject of which it is predicated."""
    words = [child for child in token.children if child.dep_ in _ARGUMENTS | _LINKING - {"conj"}]
    for _ in range(_MOST_STEPS):
        if token.dep_ in _MODIFYING:
            words.append(token.head)
        if token.dep_ not in _PREDICATES or any(c.dep_ in _SUBJECTS for c in token.children):
            break
        token = token.head
        words += [child for child in token.children if child.dep_ in _SUBJECTS]
    ring = words
    for _ in range(_MOST_STEPS - 1):
        ring = [c for word in ring for c in word.children if c.dep_ in _LINKING | {"amod"}]
        words = words + ring
    return words
