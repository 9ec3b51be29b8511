"""From a collection to files of results."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ..drafts import open_together, refuse_existing
from ..errors import InputError
from ..reading.folders import is_own_result, real_path
from .filtering import Filters
from .records import Record
from .settings import Settings
from .study import Inputs, Progress, Study, as_collection, refuse_inputs
from .writing.base import Layout, Writer
from .writing.concordance import SHEETS, AllWordsWriter
from .writing.documents import JsonLinesWriter, SummaryWriter
from .writing.lines import Lines
from .writing.terminal import TerminalBesideFilesWriter, TerminalWriter

SUFFIXES = (".csv", ".jsonl", ".conllu", ".conllup", ".cupt", ".spacy", ".html")


def annotate(
    inputs: Inputs,
    output: str | Path | None = None,
    *,
    summary: str | Path | None = None,
    settings: Settings | None = None,
    rows: str | None = None,
    count: str | None = None,
    only: str | Sequence[str] = (),
    where: str | Sequence[str] = (),
    sample: int | None = None,
    seed: int = 0,
    sort: str | None = None,
    all_words: bool = False,
    group_by: str | None = None,
    senses: bool = True,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> list[str]:
    """Write the findings in `output`, in the format of its extension, or print them.

    inputs: a collection, paths of texts, or paths of JSONL that `annotate` wrote.
    rows: what a table or the terminal lists: "words", "phrases" or "idioms".
    count, only, where: as for `compare`, to list the lines that it counted.
    sample, seed, sort: so many lines, drawn at random; by "doubt" or "vividness".
    Returns what the user should know of the run, though it stopped nothing.
    """
    collection, settings = as_collection(inputs), settings or Settings()
    chosen: dict[str, Any] = {"count": count, "only": only, "sample": sample, "sort": sort}
    chosen = {name: value for name, value in chosen.items() if value or value == 0}
    paths = plan_outputs(output, summary, rows, all_words, group_by, chosen)
    refuse_inputs(paths, [*collection.files, *settings.files])
    refuse_existing((path for path in paths if not _is_report(path)), overwrite)
    group_by = collection.column(group_by) if group_by else None
    study = Study(collection, settings, where)
    layout = Layout(
        study.provenance,
        collection.columns,
        plan_lines(study, output, rows, seed=seed, **chosen),
        group_by=group_by,
        senses=senses,
        least_score=study.scored_with.threshold,
        left_out=collection.errors,
        where=study.documents.where,
    )
    kinds = writers_of(output, summary, layout, all_words)
    with open_together(paths) as files:
        writers = [kind(file, layout) for kind, file in zip(kinds, files, strict=True)]
        if output is None:
            terminal = TerminalBesideFilesWriter if files else TerminalWriter
            writers.append(terminal(sys.stdout, layout))
        write_all(study.found(progress, any(w.needs_docs for w in writers)), study.filters, writers)
        study.filters.require_hits()
        notes = [*study.filters.notes, *(layout.lines.notes if layout.lines else ())]
    return notes + [note for writer in writers for note in writer.notes]


def write_all(records: Iterable[Record], filters: Filters, writers: Sequence[Writer]) -> None:
    for record in map(filters.amend, records):
        narrowed = filters.narrow(record)
        for writer in writers:
            writer.write(record if writer.narrows_itself else narrowed)
    for writer in writers:
        writer.finish()


def plan_outputs(
    output: str | Path | None,
    summary: str | Path | None,
    rows: str | None,
    all_words: bool,
    group_by: str | None = None,
    chosen: Iterable[str] = (),
) -> list[Path]:
    """The files to write. Mistakes are refused before any text is scored.

    chosen: the options in use that choose lines.
    """
    suffix = Path(output).suffix.lower() if output else None
    if rows and rows not in SHEETS:
        raise InputError(f"--rows is one of {', '.join(SHEETS)}, not {rows}.")
    if output and suffix not in SUFFIXES:
        raise InputError(f"The name {output} must end in one of {', '.join(SUFFIXES)}.")
    for name in [*["rows"] * bool(rows), *chosen] if output and suffix != ".csv" else ():
        raise InputError(f"--{name} is for .csv output and the terminal. Other formats hold all.")
    if all_words and (suffix != ".csv" or rows not in (None, "words") or chosen):
        raise InputError("--all-words is for .csv output whose rows are words, with none left out.")
    if group_by and suffix != ".html":
        raise InputError("--group-by is for .html output. Tables carry every column as it is.")
    if output and summary and real_path(Path(summary)) == real_path(Path(output)):
        raise InputError("The output and the summary need different names.")
    return [*([Path(output)] if output else ()), *([as_csv(summary)] if summary else ())]


def plan_lines(
    study: Study, output: str | Path | None, rows: str | None, **chosen: Any
) -> Lines | None:
    """Unless the user chooses lines, a sheet lists words, and the terminal figures if it can."""
    if study.settings.min_confidence and not chosen.keys() & {"count", "only"}:
        chosen["count"] = "domain"
    if not rows and chosen.keys() <= {"seed"}:
        if output is None and study.provenance.gives("phrases"):
            return None
        rows = "words"
    return Lines(study.provenance, rows, **chosen)


def writers_of(
    output: str | Path | None, summary: str | Path | None, layout: Layout, all_words: bool
) -> list[type[Writer]]:
    kinds: list[type[Writer]] = [SummaryWriter] if summary else []
    if not output:
        return kinds
    assert layout.lines
    sheet = AllWordsWriter if all_words else SHEETS[layout.lines.unit]
    known = {".csv": sheet, ".jsonl": JsonLinesWriter}
    if (suffix := Path(output).suffix.lower()) not in known:
        from .report.writer import ReportWriter  # These import spaCy.
        from .writing import conllu, docbin

        known = {".html": ReportWriter, ".spacy": docbin.DocBinWriter, **conllu.WRITERS}
    return [known[suffix], *kinds]


def as_csv(path: str | Path) -> Path:
    if Path(path).suffix.lower() != ".csv":
        raise InputError(f"The name {path} must end in .csv.")
    return Path(path)


def _is_report(path: Path) -> bool:
    """Nobody corrects a report, so a new one may replace it. A saved web page is not one."""
    return path.suffix.lower() == ".html" and path.is_file() and is_own_result(path)
