"""A collection's records with the user's settings applied, whether scored now or saved before."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from ..errors import InputError
from ..reading.collection import Collection
from ..reading.documents import SUFFIXES
from ..reading.folders import real_path
from ..reading.metadata import Metadata
from ..reading.tables import Row
from .filtering import Filters
from .filtering.selection import Selection
from .records import Record, head_of
from .records.saved import SavedCollection, file_of, is_saved
from .settings import Provenance, Settings, option
from .sheets import is_sheet

Inputs = Collection | str | Path | Iterable[str | Path]
Progress = Callable[[int], object]  # Called with the number of characters just done.


class Study:
    """Every mistake in the settings or the corrections is refused here, before any scoring."""

    def __init__(
        self, collection: Collection, settings: Settings | None, where: str | Sequence[str] = ()
    ) -> None:
        self.settings = settings = settings or Settings()
        self.collection = collection
        self.documents = Selection(collection, [where] if isinstance(where, str) else where)
        if isinstance(collection, SavedCollection):
            self.scored_with = collection.provenance
            _refuse_what_needs_scoring(collection.paths[0], self.scored_with, settings)
        else:
            from .annotator import Annotator  # It imports spaCy.

            self._annotator = Annotator(settings)
            self.scored_with = self._annotator.provenance
            collection.require_language(self._annotator.nlp.lang or collection.language)
        self.filters = Filters(self.scored_with, settings, collection)
        self.provenance = self.filters.provenance

    def found(self, progress: Progress | None = None, keep_docs: bool = False) -> Iterator[Record]:
        """The chosen documents' records, as the model left them."""
        collection = self.collection
        if isinstance(collection, SavedCollection):
            records = self._saved(collection, progress)
        else:
            records = self._annotator.records(self.documents, keep_docs, progress)
        return with_metadata_columns(records, collection.metadata)

    def records(
        self, progress: Progress | None = None, keep_docs: bool = False
    ) -> Iterator[Record]:
        for record in self.found(progress, keep_docs):
            yield self.filters.narrow(self.filters.amend(record))
        self.filters.require_hits()

    def _saved(self, collection: SavedCollection, progress: Progress | None) -> Iterator[Record]:
        for document, record in zip(collection, collection.records(), strict=True):
            if self.documents.keeps(document):
                yield record | head_of(document, self.scored_with)
            if progress:
                progress(len(document.text))


def with_metadata_columns(records: Iterable[Record], metadata: Metadata | None) -> Iterator[Record]:
    """Note which columns the metadata gave, so that later metadata replaces only those."""

    @lru_cache(maxsize=1)
    def row_of(file: str) -> Row:
        return metadata.match([Path(file)]).get(Path(file), {}) if metadata else {}

    for record in records:
        if metadata:
            row, cells = row_of(file_of(record["source"])), record["columns"]
            given = [name for name, cell in row.items() if cells.get(name, cell) == cell]
            record = record | {"metadata_columns": given if row else None}
        yield record


def read_saved(
    paths: Sequence[Path], metadata: str | Path | None, encoding: str | None
) -> SavedCollection | None:
    """None if the paths are texts. A mixture is refused, as is a sheet of findings."""
    for path in filter(is_sheet, paths):
        raise InputError(
            f"{path} is a sheet of findings, not of texts. Name the texts or their saved .jsonl "
            f"file, and add --corrections {path}. For its precision, run:\n"
            f"  spacy-metaphor check {path}"
        )
    kinds = {is_saved(path): path for path in paths}
    if len(kinds) > 1:
        raise InputError(
            f"{kinds[True]} holds saved findings, but {kinds[False]} does not. "
            "Give texts or saved .jsonl files, not both."
        )
    if True not in kinds:
        return None
    return SavedCollection(paths, Metadata(Path(metadata), encoding) if metadata else None)


def as_collection(
    inputs: Inputs, metadata: str | Path | None = None, encoding: str | None = None
) -> Collection:
    """Paths may be of texts or of saved findings."""
    if isinstance(inputs, Collection):
        if metadata:
            raise InputError("A collection has its columns already: give Collection.read metadata.")
        collection = inputs
        if not isinstance(inputs, SavedCollection) and {"metaphors", "counts"} <= {*inputs.columns}:
            # Saved findings that were read as a table of texts.
            table = inputs.metadata.path if inputs.metadata else None
            paths = sorted(inputs.files - {table and real_path(table)})
            collection = read_saved(paths, table, encoding) or inputs
    else:
        paths = list(map(Path, [inputs] if isinstance(inputs, str | Path) else inputs))
        collection = read_saved(paths, metadata, encoding) or Collection.read(
            paths, metadata=metadata, encoding=encoding
        )
        if collection.errors:
            advice = "To go on without them, pass Collection.read(...) in place of the paths."
            raise InputError("\n".join([*collection.errors, advice]))
    if not len(collection):
        raise InputError(f"No documents were read. The formats are {', '.join(SUFFIXES)}.")
    return collection


def refuse_inputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    read = set(map(real_path, inputs))
    for path in outputs:
        if real_path(path) in read:
            raise InputError(f"{path} is one of the inputs. Give the output another name.")


def _refuse_what_needs_scoring(path: Path, saved: Provenance, wanted: Settings) -> None:
    is_possible = {
        "model": saved.model.endswith(f"({Path(wanted.model or '').name})"),
        "architecture": (", gcn" in saved.model) == (wanted.architecture == "gcn"),
        "idioms": False,
        "phrase_threshold": wanted.phrase_threshold == saved.phrase_threshold,
        "about": saved.topic is None or saved.about == wanted.about,
        "near": saved.topic is None or saved.near == wanted.near,
        **{
            name: getattr(saved, name) is None
            or (getattr(wanted, name) or 0) >= getattr(saved, name)
            for name in ("threshold", "min_novelty", "min_vividness")
        },
    }
    for name, possible in is_possible.items():
        if (value := getattr(wanted, name)) is not None and not possible:
            old = getattr(saved, name, None)
            scored = "scored already" if old is None else f"scored with {option(name)} {old}"
            raise InputError(
                f"{path} was {scored}, so it lacks what {option(name)} {value} needs. "
                "Annotate the texts again with it, or give the texts themselves."
            )
