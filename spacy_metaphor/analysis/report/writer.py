"""Gathers what the report's scripts need, and fills in the page."""

import json
import re
from bisect import bisect_left
from collections.abc import Callable
from importlib.resources import files
from operator import attrgetter
from string import Template
from typing import Any

from tqdm import tqdm

from ...components.gold import FRESH
from ...lexicon import Sense, load_wordnet
from ..passages import Passage, Word, cut
from ..reading.documents import Groups
from ..writing.base import Writer

_SCRIPTS = ("data.js", "dom.js", "summary.js", "reader.js", "main.js")
_LEAST_SCORE = 0.1  # The slider's lower end.
_SECTION = 2_500  # The page draws a few sections of this many characters at a time.
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class ReportWriter(Writer):
    def start(self) -> None:
        self.least = min(_LEAST_SCORE, self.layout.provenance.threshold)
        self.groups = Groups(self.layout.group_by)
        self.documents: list[str] = []
        self.lemmas: dict[str, int] = {}
        self.forms: set[str] = set()

    def write(self, passage: Passage) -> None:
        document = passage.document
        if passage.offset == 0:
            self.to_utf16 = _utf16_offsets(document.text)
            self.entry: dict[str, Any] = {
                "source": document.source,
                "group": self.groups.of(document),
                "duplicateOf": document.duplicate_of,
                "text": document.text,
                **{name: [] for name in ("sections", "marks", "mwes")},
            }
        at, words, offset = self.to_utf16, passage.words, passage.offset
        counted = 0
        for _, end in cut(document.text[offset : offset + passage.length], _SECTION):
            reached = bisect_left(words, offset + end, key=attrgetter("start"))
            self.entry["sections"].append((at(offset + end), reached - counted))
            counted = reached
        self.entry["marks"] += [self._mark(passage, w) for w in words if w.score >= self.least]
        self.entry["mwes"] += [
            (mwe.text, mwe.category, [(at(a), at(b)) for a, b in passage.mwe_ranges(mwe)])
            for mwe in passage.mwes
        ]
        self.forms.update(passage.text(w).lower() for w in passage.metaphors if w.is_content)
        if passage.is_last:
            self.documents.append(_to_json(self.entry))

    def _mark(self, passage: Passage, word: Word) -> tuple[Any, ...]:
        threshold, score = self.layout.provenance.threshold, round(word.score, 3)
        # Rounding must not carry a word across the threshold, or counts would differ from the CSV.
        score = max(score, threshold) if word.score >= threshold else min(score, threshold - 0.001)
        novelty = None if word.novelty is None else round(word.novelty, 3)
        lemma = self.lemmas.setdefault(passage.lemma(word), len(self.lemmas))
        start, end = self.to_utf16(word.start), self.to_utf16(word.end)
        return start, end, score, novelty, int(word.is_content), lemma

    def finish(self) -> None:
        study = {
            **self.layout.provenance._asdict(),
            "least_score": self.least,
            "fresh": FRESH,
            "group_by": self.layout.group_by,
            "lemmas": list(self.lemmas),
            "senses": self._basic_senses(),
        }
        page = Template(_asset("page.html")).substitute(
            style=_asset("style.css"),
            script="\n".join(map(_asset, _SCRIPTS)),
            study=_to_json(study),
            documents=",\n".join(self.documents),
        )
        self.file.write(page)

    def _basic_senses(self) -> list[tuple[str, Sense]]:
        wordnet = load_wordnet() if self.layout.senses else None
        if wordnet is None:
            return []
        forms = tqdm(sorted(self.forms), "Looking up senses", disable=None, delay=1, leave=False)
        senses = ((form, wordnet.basic_sense(form)) for form in forms)
        return [(form, sense) for form, sense in senses if sense]


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _to_json(value: Any) -> str:
    """With no bare "<", nothing in a text can end the script element that holds it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _utf16_offsets(text: str) -> Callable[[int], int]:
    """JavaScript counts an emoji as two characters."""
    doubled = [match.start() for match in _ASTRAL.finditer(text)]
    return (lambda offset: offset + bisect_left(doubled, offset)) if doubled else int
