"""Saved findings' domains, looked up again in a user's lexicon."""

import re
from pathlib import Path

from ...lexicons.domains import DomainLexicon, read_domains
from ...lexicons.domains.choice import choose_domains, leading_domain
from ...lexicons.domains.lookup import Domains
from ..records import Record, with_findings, within

_PART = re.compile(r"[^\W_]+")


class Relabeller:
    """As the detector does it, though a file lacks the classes and scores of unflagged words.

    So a saved domain stays wherever the new lexicon says what the saved one did.
    """

    def __init__(self, path: str | Path, replace: bool, saved_name: str) -> None:
        self.lexicon = DomainLexicon(read_domains(path), replace, path)
        known = (each for each in (self.lexicon, DomainLexicon()) if each.name == saved_name)
        self._saved = next(known, None)

    def __call__(self, record: Record) -> Record:
        words, phrases = (list(map(dict, record[key])) for key in ("metaphors", "phrases"))
        for word in words:
            options = _options(self.lexicon, word)
            if not self._saved or options != _options(self._saved, word):
                word["domain"] = next(iter(options), "")
        for phrase in phrases:
            flagged = within(words, phrase["start"], phrase["end"])
            members = flagged + _unflagged(phrase, flagged)
            offers = [_options(self.lexicon, word) for word in members]
            if not self._saved or offers != [_options(self._saved, word) for word in members]:
                chosen = choose_domains({i: domains for i, domains in enumerate(offers) if domains})
                for i, word in enumerate(flagged):
                    word["domain"] = chosen.get(i, "")
                phrase["domain"] = leading_domain(chosen, [word["score"] for word in members])
        return with_findings(record, metaphors=words, phrases=phrases)


def _options(lexicon: DomainLexicon, word: Record) -> Domains:
    text, word_class = word["word"], word["word_class"]
    if text.isalpha():
        return lexicon.domains_of(text, word_class, word["lemma"])
    # A compound takes its best part's domain. Only the old domain hints which part that was.
    found = [lexicon.domains_of(part, word_class) for part in reversed(_PART.findall(text))]
    found.sort(key=lambda domains: (word["domain"] not in domains, not domains))
    return lexicon.domains_of(text, word_class, word["lemma"]) or next(iter(found), ())


def _unflagged(phrase: Record, flagged: list[Record]) -> list[Record]:
    at = phrase["start"]
    return [
        {"word": part[0], "lemma": "", "word_class": "", "domain": "", "score": 0.0}
        for part in _PART.finditer(phrase["text"])
        if not within(flagged, at + part.start(), at + part.end())
    ]
