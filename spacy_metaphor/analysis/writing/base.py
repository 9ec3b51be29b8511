"""What every writer is given, and does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TextIO

from ..passages import Passage
from ..settings import Provenance


@dataclass(frozen=True)
class Layout:
    """What is known before the first passage arrives."""

    provenance: Provenance
    columns: Sequence[str] = ()
    all_words: bool = False
    group_by: str | None = None
    senses: bool = True
    rows: str | None = None  # "words", "phrases" or "idioms", if the user chose.
    has_phrases: bool = True  # Whether the model finds them at all.
    has_idioms: bool = True


class Writer:
    # Below 1, the writer applies the settings itself, and sees every word from here up flagged.
    least_score = 1.0

    def __init__(self, file: TextIO, layout: Layout) -> None:
        self.file = file
        self.layout = layout
        self.start()

    def start(self) -> None:
        pass

    def write(self, passage: Passage) -> None:
        raise NotImplementedError

    def finish(self) -> None:
        pass
