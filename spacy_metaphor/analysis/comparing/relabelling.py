"""Saved findings' domains, looked up again in a user's lexicon."""

import re
from collections.abc import Iterator
from pathlib import Path

from ...components.domains import choose_domains, leading_domain
from ...lexicons.domains import DomainLexicon, read_domains
from ...lexicons.domains.lookup import Domains
from ..records import Record, words_in

_PART = re.compile(r"[^\W_]+")


class Relabeller:
    """As the detector does it, but a file lacks the classes and scores of unflagged words."""

    def __init__(self, path: str | Path, replace: bool) -> None:
        self.lexicon = DomainLexicon(read_domains(path), replace, path)

    def __call__(self, record: Record) -> None:
        words = record["metaphors"]
        for word in words:
            word["domain"] = next(iter(self._options(word)), "")
        for phrase in record["phrases"]:
            self._relabel_phrase(phrase, words_in(words, phrase["start"], phrase["end"]))
        for idiom in record["idioms"]:
            own = [w for each in idiom["ranges"] for w in words_in(words, *each) if w["domain"]]
            idiom["domain"] = max(own, key=lambda word: word["score"])["domain"] if own else ""

    def _options(self, word: Record) -> Domains:
        look_up, word_class = self.lexicon.domains_of, word["word_class"]
        parts = _PART.findall(word["word"])
        if len(parts) < 2:
            return look_up(word["word"], word_class, word["lemma"])
        # A compound takes its best part's domain. Only the old domain hints which part that was.
        found = [look_up(part, word_class) for part in reversed(parts)]
        found.sort(key=lambda domains: (word["domain"] not in domains, not domains))
        return look_up(word["word"].lower()) or found[0]

    def _relabel_phrase(self, phrase: Record, flagged: list[Record]) -> None:
        options = [*map(self._options, flagged), *self._unflagged(phrase, flagged)]
        chosen = choose_domains({i: domains for i, domains in enumerate(options) if domains})
        for i, word in enumerate(flagged):
            word["domain"] = chosen.get(i, "")
        scores = [word["score"] for word in flagged] + [0.0] * (len(options) - len(flagged))
        phrase["domain"] = leading_domain(chosen, scores)

    def _unflagged(self, phrase: Record, flagged: list[Record]) -> Iterator[Domains]:
        for part in _PART.finditer(phrase["text"]):
            if not words_in(flagged, phrase["start"] + part.start(), phrase["start"] + part.end()):
                yield self.lexicon.domains_of(part[0])
