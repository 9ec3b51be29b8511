"""Findings from `annotate`'s JSONL. No spaCy is imported, as that takes seconds."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

from ...errors import InputError
from ...reading.documents import Document
from ...reading.folders import real_path
from ...reading.metadata import Metadata
from ...reading.tables import Row, fold
from ...reading.tables.columns import as_cell
from ..records import Record, read_records
from ..settings import Provenance, Settings
from .adjusting import AGAIN, Adjuster
from .selection import Selection
from .tally import ITEMS, Hit, Part

_ROW_NUMBER = re.compile("#[0-9]+$")


class Saved:
    """The twin of `Scored`. Its documents have their columns, but no text."""

    def __init__(
        self, paths: Sequence[Path], settings: Settings, metadata: Metadata | None
    ) -> None:
        self._paths = list({real_path(path): path for path in paths}.values())
        self.files = set(map(real_path, [*paths, metadata.path] if metadata else paths))
        self.documents, self.metadata = self, metadata
        self._described: dict[str, Row] = {}
        spellings: dict[str, str] = {}
        self._spelling = cache(lambda name: spellings.setdefault(fold(name), name))
        self._settings = next(read_records(paths[0]))["settings"]
        saved = Provenance._make(map(self._settings.get, Provenance._fields))
        if not isinstance(saved.threshold, int | float):
            raise InputError(f"The settings in {paths[0]} are not as annotate wrote them.")
        self._adjust = Adjuster(paths[0], saved, settings)
        self.provenance, self.topic = self._adjust.provenance, self._adjust.topic

    def __iter__(self) -> Iterator[Document]:
        return map(self._document, self._records())

    def feed(self, count: str, selection: Selection, add: Callable[[Part], None]) -> None:
        findings, key = ITEMS[count]
        signs = {"phrases": self.provenance.phrase_threshold, "idioms": self.provenance.idiom_list}
        if signs.get(findings, True) is None:
            raise InputError(
                f"The model that scored {self._paths[0]} has no output for {findings}, so "
                f"--count {count} can't be used. The bundled model has one. {AGAIN}"
            )
        for record in self._records():
            if not selection.keeps(document := self._document(record)):
                continue
            try:
                hits: list[Hit] = [
                    (each[key] if key else "", each["domain"], each.get("topic", ""))
                    for each in self._adjust(record)[findings]
                ]
                uses = record["lemmas"] if count == "lemma" else {}
                add(Part(document, record["counts"]["words"], hits, uses))
            except (KeyError, TypeError, AttributeError) as error:
                raise InputError(
                    f"The saved line for {document.source} is not as annotate wrote it ({error!r})."
                ) from error
        if self.metadata:  # Only all the files together show a row that fits two.
            self.metadata.match(map(Path, self._described))

    def _records(self) -> Iterator[Record]:
        for path in self._paths:
            for record in read_records(path):
                if record["settings"] != self._settings:
                    self._refuse_other_settings(path, record)
                yield record

    def _refuse_other_settings(self, path: Path, record: Record) -> None:
        for name, first in self._settings.items():
            if name != "onnxruntime" and (other := record["settings"].get(name)) != first:
                raise InputError(
                    f"{record['source']} in {path} was scored with {name} {other}, but the first "
                    f"document with {first}, so they can't be compared. Annotate them together."
                )

    def _document(self, record: Record) -> Document:
        cells = record["columns"]
        if self.metadata:
            file = _ROW_NUMBER.sub("", record["source"])
            if file not in self._described:
                self._described[file] = self.metadata.match([Path(file)]).get(Path(file), {})
            cells = cells | self._described[file]
        # Someone may have added a column by script, with numbers or nulls in it.
        columns = {
            self._spelling(name): cell if type(cell) is str else as_cell(cell)
            for name, cell in cells.items()
        }
        return Document(record["source"], "", columns)
