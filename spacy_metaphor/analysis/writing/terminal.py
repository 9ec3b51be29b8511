"""Findings in context, for reading in a terminal."""

import shutil
from contextlib import suppress
from operator import attrgetter

from ..passages import Counts, Finding, IdiomUse, Passage, Phrase, Word
from ..wording import counted
from .base import Writer
from .spreadsheet import one_line

_OTHER_WORDS = 8  # How many flagged words outside phrases are named.


class TerminalWriter(Writer):
    """Phrases and idioms, unless other rows are asked for or the model marks only words."""

    def start(self) -> None:
        self.rows = self.layout.rows or (None if self.layout.has_phrases else "words")
        self.coloured = self.file.isatty()
        self.width = min(60, max(20, (shutil.get_terminal_size().columns - 44) // 2))
        self.gap = ""

    def write(self, passage: Passage) -> None:
        lines = []
        if passage.offset == 0:
            lines.append(self.gap + one_line(passage.document.source))
            self.gap, self.others, self.has_heading = "\n", dict[str, None](), False
        chosen = self._chosen(passage)
        if chosen and not self.has_heading:
            lines.append(f"score  {'novelty' if self.rows == 'words' else 'kind':<7}  domain")
            self.has_heading = True
        lines += (self._line(passage, found) for found in chosen)
        if self.rows is None and len(self.others) <= _OTHER_WORDS:
            self.others |= dict.fromkeys(_outside_phrases(passage))
        if passage.is_last:
            if self.others:
                more = ", … (--rows words)" if len(self.others) > _OTHER_WORDS else ""
                lines.append(f"Also flagged: {', '.join(list(self.others)[:_OTHER_WORDS])}{more}")
            lines.append(self._totals(passage.counts))
        self.file.write("".join(f"{line}\n" for line in lines))

    def _chosen(self, passage: Passage) -> list[Finding]:
        if self.rows is None:
            return sorted([*passage.phrases, *passage.idioms], key=attrgetter("start"))
        return getattr(passage, "metaphors" if self.rows == "words" else self.rows)

    def _line(self, passage: Passage, found: Finding) -> str:
        text, width = passage.document.text, self.width
        first, _ = passage.context(found, width)
        _, last = passage.context(found, max(0, width + 12 - len(found.text)))
        shown = f"\x1b[1;33m[{one_line(found.text)}]\x1b[0m" if self.coloured else None
        shown = shown or f"[{one_line(found.text)}]"
        left = text[first : found.start]
        right = f" = {found.form}" if isinstance(found, IdiomUse) else text[found.end : last]
        right += f"  (about {found.topic})" if found.topic else ""
        labels = f"{found.score:5.2f}  {_describe(found):<7}  {one_line(found.domain):<10}"
        return f"{labels} {one_line(left):>{width}}{shown}{one_line(right)}"

    def _totals(self, counts: Counts) -> str:
        parts = [counted(counts.phrases, "phrase")] * self.layout.has_phrases
        parts += [counted(counts.idioms, "idiom")] * self.layout.has_idioms
        words = f"{counted(counts.metaphors, 'metaphor')} in {counted(counts.words, 'word')}"
        return f"{' and '.join(parts)}; {words}" if parts else words


class TerminalBesideFilesWriter(TerminalWriter):
    """The files are still wanted when a reader such as `head` has seen enough."""

    def write(self, passage: Passage) -> None:
        with suppress(BrokenPipeError):
            super().write(passage)


def _describe(found: Finding) -> str:
    if isinstance(found, Word):
        return "" if found.novelty is None else f"{found.novelty:+7.2f}"
    if isinstance(found, Phrase):
        return "simile" if found.kind == "SIMILE" else "phrase"
    return "idiom"


def _outside_phrases(passage: Passage) -> list[str]:
    shown: list[Finding] = [*passage.phrases, *passage.idioms]
    inside = {i for found in shown for i in range(found.first, found.last + 1)}
    return [one_line(word.text) for word in passage.metaphors if word.first not in inside]
