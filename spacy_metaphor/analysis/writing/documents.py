"""The outputs with one line for each document: its whole record as JSON, and its counts as CSV."""

import json
from collections import Counter
from statistics import fmean

from ..counting import Counting
from ..records import COUNTS, Record
from ..settings import Provenance
from .base import Writer
from .spreadsheet import as_cells, start_sheet

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


class JsonLinesWriter(Writer):
    def write(self, record: Record) -> None:
        head = {name: record[name] for name in ("source", "model", "columns", "duplicate_of")}
        settings = {"settings": self.layout.provenance._asdict()}
        line = _encode(head | settings | record | settings)
        # JSON allows these three bare, but many readers end a line at them.
        for mark in "\x85\u2028\u2029":
            line = line.replace(mark, f"\\u{ord(mark):04x}")
        print(line, file=self.file)


class SummaryWriter(Writer):
    columns = (
        *("source", *COUNTS, "density", "domain", "mapping", "vividness", "checked"),
        *("duplicate_of", *Provenance._fields),
    )

    def start(self) -> None:
        layout = self.layout
        self.sheet = start_sheet(self.file, self.columns, layout.columns)
        # What the model can't find is left empty: 0 would say that the text has none.
        self.fixed = dict.fromkeys(() if layout.has_phrases else ("phrases", "similes"))
        self.fixed |= dict.fromkeys(() if layout.has_idioms else ("idioms",))
        self.fixed |= layout.provenance._asdict()
        counts = ("domain", "mapping") if layout.has_meanings else ("domain",)
        self.countings = [Counting(layout.provenance, count, None) for count in counts]

    def write(self, record: Record) -> None:
        counts = record["counts"]
        cells = {name: record[name] for name in ("source", "duplicate_of")} | counts | self.fixed
        if counts["words"]:
            cells["density"] = round(counts["metaphors"] / counts["words"], 5)
        for counting in self.countings:
            items = Counter(name for name, _ in counting.hits(record))
            cells[counting.count] = max(items, key=items.__getitem__, default="")
        if vividness := [each["vividness"] for each in record["phrases"] if each["vividness"]]:
            cells["vividness"] = round(fmean(vividness), 2)
        findings = (*record["metaphors"], *record["phrases"], *record["idioms"])
        cells["checked"] = sum("checked" in each for each in findings)
        carried = map(record["columns"].get, self.layout.columns)
        self.sheet.writerow(as_cells([*map(cells.get, self.columns), *carried]))
