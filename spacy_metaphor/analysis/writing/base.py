"""What every writer is given, and does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TextIO

from ..records import Record
from ..settings import Provenance
from .lines import Lines


@dataclass(frozen=True)
class Layout:
    """What is known before the first record arrives."""

    provenance: Provenance
    columns: Sequence[str] = ()
    lines: Lines | None = None  # What a sheet lists. Without them, the terminal lists figures.
    group_by: str | None = None
    senses: bool = True
    least_score: float = 0.0  # Of the records before they are narrowed.
    left_out: Sequence[str] = ()  # Each file or document that was not read, with the cause.
    where: str = ""

    @property
    def has_phrases(self) -> bool:
        return self.provenance.gives("phrases")

    @property
    def has_idioms(self) -> bool:
        return self.provenance.gives("idioms")

    @property
    def has_meanings(self) -> bool:
        return self.provenance.gives("meanings")


class Writer:
    narrows_itself = False  # If so, it gets records before the limits and the topic are applied.
    needs_docs = False  # If so, `records.to_docs` gives it the Docs that the model scored.

    def __init__(self, file: TextIO, layout: Layout) -> None:
        self.file = file
        self.layout = layout
        self.notes: list[str] = []  # What the user should know of the file.
        self.start()

    def start(self) -> None:
        pass

    def write(self, record: Record) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        pass
