"""Records from `annotate`'s JSONL."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import orjson

from ...errors import InputError
from ...reading.collection import Collection
from ...reading.documents import Document
from ...reading.folders import real_path
from ...reading.metadata import Metadata
from ...reading.tables import Row, fold
from ...reading.tables.columns import as_cell
from ..settings import Provenance
from . import NO_MEANING, Record

_KEYS = {
    *("source", "settings", "columns", "text", "lemmas", "counts"),
    *("metaphors", "phrases", "idioms", "mwes", "sentences"),
}
_FIELDS = {
    name: {"start", "end", "domain", "score", *own}
    for name, own in {
        "metaphors": ("word", "lemma", "word_class", "content_word", "novelty"),
        "phrases": ("text", "kind", "novelty", *NO_MEANING),
        "idioms": ("ranges", "text", "form", "meaning", "register"),
    }.items()
}
_ROW_NUMBER = re.compile("#[0-9]+$")


class SavedCollection(Collection):
    """The documents of saved findings. They get columns and warnings just as texts do."""

    def __init__(self, paths: Sequence[Path], metadata: Metadata | None = None) -> None:
        super().__init__()
        self.paths = list({real_path(path): path for path in paths}.values())
        self.metadata = metadata
        self.files = set(map(real_path, [*paths, metadata.path] if metadata else paths))
        self.provenance = _provenance(next(read_records(paths[0])), paths[0])
        files = []
        for file, records in groupby(self._checked(), lambda each: file_of(each["source"])):
            files.append(Path(file))
            row = metadata.match(files[-1:]).get(files[-1]) if metadata else None
            self.add((self._document(record, row) for record in records), row)
        if metadata:  # Only all the files together show a row that fits two.
            metadata.match(files)

    def records(self) -> Iterator[Record]:
        """One for each document, in the same order."""
        return (record for path in self.paths for record in read_records(path))

    def _checked(self) -> Iterator[Record]:
        known = None
        for path in self.paths:
            for record in read_records(path):
                if record["settings"] != known:
                    self._refuse_other_settings(record, path)
                    known = record["settings"]
                for name, fields in _FIELDS.items():
                    if not all([fields <= finding.keys() for finding in record[name]]):  # noqa: C419
                        raise InputError(
                            f"The {name} of {record['source']} in {path} are not as annotate "
                            "wrote them."
                        )
                yield record

    def _refuse_other_settings(self, record: Record, path: Path) -> None:
        for name, other in _provenance(record, path)._asdict().items():
            if name != "onnxruntime" and other != (first := getattr(self.provenance, name)):
                raise InputError(
                    f"{record['source']} in {path} was scored with {name} {other}, but the first "
                    f"document with {first}, so they can't be compared. Annotate them together."
                )

    def _document(self, record: Record, row: Row | None) -> Document:
        """New metadata takes the place of the old, but never of a table's own column."""
        source, cells = record["source"], record["columns"]
        file, described = file_of(source), record.get("metadata_columns", [])
        if row:
            old = {*map(fold, row)} & {*map(fold, cells if file == source else described or ())}
            cells = {name: cell for name, cell in cells.items() if fold(name) not in old}
        lacks_row = row is None if self.metadata else described is None
        if lacks_row and self._without_metadata[-1:] != [file]:
            self._without_metadata.append(file)
        # Someone may have added a column by script, with numbers or nulls in it.
        columns = {
            name: cell if type(cell) is str else as_cell(cell) for name, cell in cells.items()
        }
        return Document(source, record["text"], columns)


def file_of(source: str) -> str:
    return _ROW_NUMBER.sub("", source)


def _provenance(record: Record, path: Path) -> Provenance:
    saved = Provenance._make(map(record["settings"].get, Provenance._fields))
    if not isinstance(saved.threshold, int | float):
        raise InputError(f"The settings in {path} are not as annotate wrote them.")
    return saved._replace(min_confidence=None)  # It left nothing out of the records.


def is_saved(path: Path) -> bool:
    """Whether `annotate` wrote this .jsonl file, or this folder of shards."""
    if path.suffix.lower() != ".jsonl" or not (shards := _shards(path)) or not shards[0].is_file():
        return False
    try:
        _, first = next(_lines(shards[0]), (0, {}))
    except InputError:
        return False
    return {"source", "model", "text", "metaphors", "counts"} <= first.keys()


def read_records(path: Path) -> Iterator[Record]:
    """Each document of a saved .jsonl file, or of a folder of shards."""
    for shard in _shards(path):
        for number, record in _lines(shard):
            if missing := _KEYS - record.keys():
                raise InputError(
                    f"{shard}, line {number} lacks {', '.join(sorted(missing))}, as a file from an "
                    "earlier release does. Annotate its texts again."
                )
            yield record if "near" in record["settings"] else _from_release_0_3(record)


def _from_release_0_3(record: Record) -> Record:
    """It had no meanings, and its `about` went by nearness."""
    settings = record["settings"]
    return record | {
        "settings": settings | {"about": None, "near": settings.get("about"), "meanings": False},
        "phrases": [phrase | NO_MEANING for phrase in record["phrases"]],
        "idioms": [idiom | {"meaning": "", "register": ""} for idiom in record["idioms"]],
    }


def _shards(path: Path) -> list[Path]:
    return sorted(path.glob("part-*.jsonl")) if path.is_dir() else [path]


def _lines(path: Path) -> Iterator[tuple[int, Record]]:
    with path.open("rb") as file:
        for number, line in enumerate(file, start=1):
            if line.isspace():
                continue
            try:
                record = orjson.loads(line.removeprefix(BOM_UTF8))
            except ValueError:
                record = None
            if not isinstance(record, dict):
                raise InputError(f"{path}, line {number} is damaged or cut short.")
            yield number, record
