"""CSV with one row for each document."""

from collections import Counter

from ..passages import Counts, Passage
from ..settings import Provenance
from .base import Writer
from .spreadsheet import escape, start_sheet

COLUMNS = ("source", *Counts._fields, "density", "domain", "duplicate_of", *Provenance._fields)


class SummaryWriter(Writer):
    def start(self) -> None:
        self.sheet = start_sheet(self.file, COLUMNS, self.layout.columns)
        # What the model can't find is left empty: 0 would say that the text has none.
        self.unknown = dict.fromkeys(() if self.layout.has_phrases else ("phrases", "similes"))
        self.unknown |= dict.fromkeys(() if self.layout.has_idioms else ("idioms",))
        self.settings = [escape(v) if isinstance(v, str) else v for v in self.layout.provenance]

    def write(self, passage: Passage) -> None:
        if passage.offset == 0:
            self.domains = Counter[str]()
        self.domains.update(word.domain for word in passage.metaphors if word.domain)
        if not passage.is_last:
            return
        document, counts = passage.document, passage.counts
        self.sheet.writerow(
            (
                escape(document.source),
                *(counts._asdict() | self.unknown).values(),
                round(counts.metaphors / counts.words, 5) if counts.words else "",
                escape(max(self.domains, key=self.domains.__getitem__, default="")),
                escape(document.duplicate_of or ""),
                *self.settings,
                *(escape(document.columns.get(name, "")) for name in self.layout.columns),
            )
        )
