"""CSV with one row for each metaphor, phrase or idiom, in its context."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from ..records import Finding, Record, context, within
from ..wording import shortened
from .base import Writer
from .spreadsheet import as_cells, one_line, start_sheet

# Every row repeats its document's columns. Past this many characters in all, long cells are cut.
_MOST_CARRIED = 1_000
_CUT_TO = 60


class ConcordanceWriter(Writer):
    """Subclasses give the columns that stand between the left context and the context's offsets."""

    columns: tuple[str, ...]

    def rows(self, record: Record, findings: list[Finding]) -> Iterable[Finding]:
        """Each finding, with a value under each of its own columns' names."""
        raise NotImplementedError

    def start(self) -> None:
        assert self.layout.lines
        self.lines = self.layout.lines
        topic = ("topic_word",) * (self.layout.provenance.topic is not None)
        self.names = ("source", "start", "end", "left", *self.columns, *topic)
        self.names += ("context_start", "context_end")
        sample = ("sample",) * bool(self.lines.sample)
        self.sheet = start_sheet(self.file, self.names + sample, self.layout.columns)

    def write(self, record: Record) -> None:
        carried = self._carried(record)
        for row in self.rows(record, self.lines.of(record)):
            if self.lines.wait:
                self.lines.hold(row, partial(self._cells, record, row, carried))
            else:
                self.sheet.writerow(self._cells(record, row, carried))

    def finish(self) -> None:
        at, sample = len(self.names), [self.lines.drawn] * bool(self.lines.sample)
        self.sheet.writerows(cells[:at] + sample + cells[at:] for cells in self.lines.held())

    def _cells(self, record: Record, row: Finding, carried: list[Any]) -> list[Any]:
        text, start, end = record["text"], row["start"], row["end"]
        first, last = context(text, start, end)
        cells = {
            "label": 1,
            **row,
            "source": record["source"],
            "left": one_line(text[first:start]).rstrip(),
            "right": one_line(text[end:last]).lstrip(),
            "context": one_line(text[first:last]),
            "checked": int("checked" in row),
            "topic_word": row.get("topic"),
            "context_start": first,
            "context_end": last,
        }
        return as_cells(map(cells.get, self.names)) + carried

    def _carried(self, record: Record) -> list[Any]:
        cells = [record["columns"].get(name, "") for name in self.layout.columns]
        size = sum(map(len, cells))
        for i in (
            sorted(range(len(cells)), key=lambda i: -len(cells[i])) if size > _MOST_CARRIED else ()
        ):
            if size <= _MOST_CARRIED or len(cells[i]) <= _CUT_TO:
                break
            size, cells[i] = size - len(cells[i]) + _CUT_TO, shortened(cells[i], _CUT_TO)
            note = (
                f'Long cells of "{self.layout.columns[i]}" are cut short, since every row repeats '
                "them. --summary has them whole."
            )
            if note not in self.notes:
                self.notes.append(note)
        return as_cells(cells)


class WordsWriter(ConcordanceWriter):
    columns = (
        *("word", "lemma", "right", "score", "novelty", "label", "checked", "content_word"),
        *("word_class", "domain", "phrase", "phrase_target", "phrase_target_domain"),
        *("phrase_vividness", "idiom", "mwe", "mwe_category", "phrase_id", "model_domain"),
    )

    def words(self, record: Record, flagged: list[Finding]) -> Iterable[tuple[Finding, bool]]:
        return ((word, True) for word in flagged)

    def rows(self, record: Record, findings: list[Finding]) -> Iterator[Finding]:
        text, previous, run = record["text"], None, ""
        idioms, mwes = _by_character(record["idioms"]), _by_character(record["mwes"])
        for word, is_flagged in self.words(record, findings):
            start, end = word["start"], word["end"]
            if is_flagged:
                if previous is None or not _adjacent(text[previous["end"] : start]):
                    run = f"{record['source']}@{start}"
                previous = word
            phrase = next(iter(within(record["phrases"], start, end)), {})
            mwe = mwes.get(start) or mwes.get(end - 1, {})
            yield word | {
                "label": int(is_flagged),
                "model_domain": word["domain"],
                "content_word": int(word["content_word"]),
                "phrase": one_line(phrase.get("text", "")),
                "phrase_target": phrase.get("target"),
                "phrase_target_domain": phrase.get("target_domain"),
                "phrase_vividness": phrase.get("vividness"),
                "idiom": idioms.get(start, {}).get("form"),
                "mwe": mwe.get("text"),
                "mwe_category": mwe.get("category"),
                "phrase_id": run if is_flagged else "",
            }


class AllWordsWriter(WordsWriter):
    needs_docs = True

    def words(self, record: Record, flagged: list[Finding]) -> Iterable[tuple[Finding, bool]]:
        from ..records.to_docs import every_word  # It imports spaCy.

        return every_word(record, self.layout.provenance)


class PhrasesWriter(ConcordanceWriter):
    # The model's own answers and the whole context stay as written, while the user edits the rest.
    columns = (
        *("phrase", "right", "kind", "domain", "target", "target_domain", "vividness", "score"),
        *("novelty", "label", "checked"),
        *("domain_confidence", "target_confidence", "target_domain_confidence"),
        *("model_domain", "model_target", "model_target_domain", "context", "target_start"),
    )

    def rows(self, record: Record, findings: list[Finding]) -> Iterator[Finding]:
        for phrase in findings:
            own = {f"model_{name}": phrase[name] for name in ("domain", "target", "target_domain")}
            yield own | phrase | {"phrase": one_line(phrase["text"])}


class IdiomsWriter(ConcordanceWriter):
    columns = (
        "idiom",
        "right",
        "form",
        "meaning",
        "register",
        "domain",
        "score",
        "label",
        "checked",
    )

    def rows(self, record: Record, findings: list[Finding]) -> Iterator[Finding]:
        return (idiom | {"idiom": one_line(idiom["text"])} for idiom in findings)


SHEETS = {"words": WordsWriter, "phrases": PhrasesWriter, "idioms": IdiomsWriter}


def _by_character(expressions: list[Finding]) -> dict[int, Finding]:
    return {at: each for each in expressions for run in each["ranges"] for at in range(*run)}


def _adjacent(between: str) -> bool:
    return not between.strip() and between.count("\n") < 2
