"""Findings from `annotate`'s JSONL, with the settings that need no scoring applied to them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from ...errors import InputError
from ..reading.documents import Document
from ..reading.folders import real_path
from ..reading.metadata import Metadata
from ..reading.tables import Row, fold
from ..records import Record, keep_about, keep_metaphors, read_records
from ..settings import Provenance, Settings
from ..topics import Topic
from .selection import Selection
from .tally import ITEMS, Hit, Part

_ROW_NUMBER = re.compile("#[0-9]+$")
_AGAIN = "Annotate the texts again with it, or give compare the texts themselves."


class Saved:
    """The twin of `Scored`. It imports no spaCy, unless domains are to be looked up again."""

    def __init__(
        self, paths: Sequence[Path], settings: Settings, metadata: Metadata | None = None
    ) -> None:
        self._paths = list({real_path(path): path for path in paths}.values())
        self.documents, self.files = (
            self,
            set(map(real_path, [*paths, metadata.path] if metadata else paths)),
        )
        self.metadata, self._described = metadata, dict[str, Row]()
        spellings: dict[str, str] = {}
        self._spelling = lru_cache(None)(lambda name: spellings.setdefault(fold(name), name))
        self._settings = next(read_records(paths[0]))["settings"]
        self._saved = Provenance(*map(self._settings.get, Provenance._fields))
        self._refuse_what_needs_scoring(settings)
        self.provenance = self._narrowed(settings)
        self._is_narrowed = self.provenance._replace(about=self._saved.about) != self._saved
        self.topic = (
            None if self.provenance.about == self._saved.about else Topic(settings.about or "")
        )
        self._relabel: Callable[[Record], Record] | None = None
        if settings.domains:
            from .relabelling import Relabeller

            self._relabel = relabeller = Relabeller(
                settings.domains, settings.replace_domains, self._saved.domain_lexicon
            )
            self.provenance = self.provenance._replace(domain_lexicon=relabeller.lexicon.name)

    def _refuse_what_needs_scoring(self, wanted: Settings) -> None:
        saved = self._saved
        for option, value, is_impossible in (
            (
                "--model",
                wanted.model,
                not saved.model.endswith(f"({Path(wanted.model or '').name})"),
            ),
            ("--idioms", wanted.idioms, True),
            (
                "--phrase-threshold",
                wanted.phrase_threshold,
                wanted.phrase_threshold != saved.phrase_threshold,
            ),
            ("--about", wanted.about, saved.about not in (None, wanted.about)),
        ):
            if value is not None and is_impossible:
                raise InputError(
                    f"{self._paths[0]} is scored already, and {option} {value} can't change it. "
                    + _AGAIN
                )

    def _narrowed(self, wanted: Settings) -> Provenance:
        saved, changes = self._saved, {}
        for name in ("threshold", "min_novelty"):
            new, old = getattr(wanted, name), getattr(saved, name)
            if new is not None and old is not None and new < old:
                option = name.replace("_", "-")
                raise InputError(
                    f"{self._paths[0]} was saved with --{option} {old}, so it lacks the words "
                    f"that --{option} {new} would add. {_AGAIN}"
                )
            changes[name] = old if new is None else new
        return saved._replace(
            **changes,
            content_words_only=saved.content_words_only or wanted.content_words_only,
            about=saved.about if wanted.about is None else wanted.about,
        )

    def __iter__(self) -> Iterator[Document]:
        return map(self._document, self._records())

    def feed(self, count: str, selection: Selection, add: Callable[[Part], None]) -> None:
        findings, key = ITEMS[count]
        signs = {"phrases": self._saved.phrase_threshold, "idioms": self._saved.idiom_list}
        if signs.get(findings, True) is None:
            raise InputError(
                f"The model that scored {self._paths[0]} has no output for {findings}, so "
                f"--count {count} can't be used. The bundled model has one. {_AGAIN}"
            )
        for record in self._records():
            document = self._document(record)
            if not selection.keeps(document):
                continue
            try:
                record = self._apply_settings(record)
                hits: list[Hit] = [
                    (each[key] if key else "", each["domain"], each.get("topic", ""))
                    for each in record[findings]
                ]
                uses = record["lemmas"] if count == "lemma" else {}
                add(Part(document, record["counts"]["words"], hits, uses))
            except (KeyError, TypeError, AttributeError) as error:
                raise InputError(
                    f"The saved line for {document.source} is not as annotate wrote it ({error!r})."
                ) from error
        if self.metadata:  # Only all the files together show a row that fits two.
            self.metadata.match(map(Path, self._described))

    def _apply_settings(self, record: Record) -> Record:
        if self._relabel:
            record = self._relabel(record)
        if self._is_narrowed:
            record = keep_metaphors(record, list(filter(self._is_counted, record["metaphors"])))
        return keep_about(record, self.topic) if self.topic else record

    def _is_counted(self, word: Record) -> bool:
        wanted = self.provenance
        if wanted.min_novelty is not None and word["novelty"] is None:
            raise InputError("This model gives no novelty, so --min-novelty can't be used with it.")
        return (
            (word["score"] >= wanted.threshold or wanted.threshold == self._saved.threshold)
            and (word["content_word"] or not wanted.content_words_only)
            and (wanted.min_novelty is None or word["novelty"] >= wanted.min_novelty)
        )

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
        return Document(record["source"], "", {self._spelling(k): v for k, v in cells.items()})
