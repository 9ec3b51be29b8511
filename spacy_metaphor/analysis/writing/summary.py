"""CSV with one row for each document."""

from dataclasses import fields

from ..annotator import Provenance
from ..passages import Counts, Passage
from .base import Writer
from .spreadsheet import escape, start_sheet

COLUMNS = ("source", *(field.name for field in fields(Counts)), "density", "duplicate_of")


class SummaryWriter(Writer):
    def start(self) -> None:
        self.sheet = start_sheet(self.file, COLUMNS + Provenance._fields, self.layout.columns)

    def write(self, passage: Passage) -> None:
        if not passage.is_last:
            return
        document, counts = passage.document, passage.counts
        self.sheet.writerow(
            (
                escape(document.source),
                *vars(counts).values(),
                round(counts.metaphors / counts.words, 5) if counts.words else "",
                escape(document.duplicate_of or ""),
                *self.layout.provenance,
                *(escape(document.columns.get(name, "")) for name in self.layout.columns),
            )
        )
