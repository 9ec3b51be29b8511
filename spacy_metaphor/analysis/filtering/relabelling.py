"""A user's lexicon of source domains, laid over the model's answers."""

import re
from pathlib import Path

from ...lexicons.domains import DomainLexicon, read_domains
from ...lexicons.domains.choice import choose_domains, overruling_domain
from ...lexicons.domains.lookup import Domains
from ..records import Finding, Record, with_findings, within

_PART = re.compile(r"[^\W_]+")


class Relabeller:
    """As the detector's `domains` setting does, but a record lacks unflagged words' classes."""

    def __init__(self, path: str | Path, replace: bool, earlier_name: str) -> None:
        rows = read_domains(path)
        self._lexicon, own = DomainLexicon(rows, replace, path), DomainLexicon(rows, True, path)
        is_whole = replace or not earlier_name
        self.name = (
            own.name if is_whole else f"{earlier_name.removesuffix(f' + {own.name}')} + {own.name}"
        )

    def __call__(self, record: Record) -> Record:
        words, phrases = (list(map(dict, record[key])) for key in ("metaphors", "phrases"))
        for word in words:
            if "checked" not in word and ((own := self._own(word)) or self._lexicon.replaces):
                word["domain"] = own[0] if own else ""
        for phrase in (each for each in phrases if "checked" not in each):
            self._relabel(phrase, within(words, phrase["start"], phrase["end"]))
        return with_findings(record, metaphors=words, phrases=phrases)

    def _relabel(self, phrase: Finding, flagged: list[Finding]) -> None:
        members = flagged + _unflagged(phrase, flagged)
        chosen = choose_domains({i: own for i, w in enumerate(members) if (own := self._own(w))})
        scores = [word["score"] or 0.0 for word in members]
        domain = overruling_domain(chosen, scores, range(len(members)))
        if domain is not None or self._lexicon.replaces:
            phrase["domain"] = domain or ""
            phrase["domain_confidence"] = phrase["domain_confidence"] and 1.0
            for i, word in enumerate(flagged):
                word["domain"] = chosen.get(i, phrase["domain"])

    def _own(self, word: Finding) -> Domains:
        """By the user's row for it, or for a part of a compound. ("",) if that names no domain."""
        text, word_class, find = word["word"], word["word_class"], self._lexicon.own_domains_of
        found = find(text, word_class, word["lemma"])
        if found is None and not text.isalpha():
            parts = (find(part, word_class) for part in reversed(_PART.findall(text)))
            found = next(filter(None, parts), None)
        return () if found is None else found or ("",)


def _unflagged(phrase: Finding, flagged: list[Finding]) -> list[Finding]:
    at = phrase["start"]
    return [
        {"word": part[0], "lemma": "", "word_class": "", "score": 0.0}
        for part in _PART.finditer(phrase["text"])
        if not within(flagged, at + part.start(), at + part.end())
    ]
