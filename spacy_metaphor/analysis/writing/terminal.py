"""Metaphors in context, for reading in a terminal."""

import shutil
from contextlib import suppress

from ..passages import Passage
from .base import Writer
from .spreadsheet import one_line


class TerminalWriter(Writer):
    def start(self) -> None:
        self.coloured = self.file.isatty()
        self.width = min(60, max(20, (shutil.get_terminal_size().columns - 34) // 2))
        self.gap = ""

    def write(self, passage: Passage) -> None:
        document, text, width = passage.document, passage.document.text, self.width
        lines = []
        if passage.offset == 0:
            lines += [self.gap + one_line(document.source), "score  novelty"]
            self.gap = "\n"
        for word in passage.metaphors:
            first, last = passage.context(word, width)
            left, shown, right = (
                one_line(text[start:end])
                for start, end in ((first, word.start), (word.start, word.end), (word.end, last))
            )
            shown = f"\x1b[1;33m[{shown}]\x1b[0m" if self.coloured else f"[{shown}]"
            novelty = "" if word.novelty is None else f"{word.novelty:+.2f}"
            lines.append(f"{word.score:5.2f}  {novelty:>7}  {left:>{width}}{shown}{right}")
        if passage.is_last:
            lines.append(str(passage.counts))
        self.file.write("".join(f"{line}\n" for line in lines))


class TerminalBesideFilesWriter(TerminalWriter):
    """The files are still wanted when a reader such as `head` has seen enough."""

    def write(self, passage: Passage) -> None:
        with suppress(BrokenPipeError):
            super().write(passage)
