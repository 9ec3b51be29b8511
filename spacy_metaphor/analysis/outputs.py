"""From a collection to files of results."""

import sys
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import TextIO

from ..errors import InputError
from .annotator import Annotator, Settings
from .passages import Passage
from .reading.collection import Collection
from .reading.documents import SUFFIXES, Document
from .report.writer import ReportWriter
from .writing.base import Layout, Writer
from .writing.concordance import ConcordanceWriter
from .writing.conllu import ConlluWriter
from .writing.docbin import DocBinWriter
from .writing.files import open_whole
from .writing.jsonl import JsonLinesWriter
from .writing.summary import SummaryWriter
from .writing.terminal import TerminalWriter

WRITERS: dict[str, type[Writer]] = {
    ".csv": ConcordanceWriter,
    ".jsonl": JsonLinesWriter,
    ".conllu": ConlluWriter,
    ".spacy": DocBinWriter,
    ".html": ReportWriter,
}

# Called with the number of characters just scored.
Progress = Callable[[int], object]


def annotate(
    collection: Collection,
    output: str | Path | None = None,
    *,
    summary: str | Path | None = None,
    settings: Settings | None = None,
    all_words: bool = False,
    group_by: str | None = None,
    senses: bool = True,
    progress: Progress | None = None,
) -> None:
    """Score `collection` and write `output` in the format of its extension, or print it."""
    targets = plan_outputs(collection, output, summary, all_words=all_words, group_by=group_by)
    group_by = collection.column(group_by) if group_by else None
    annotator = Annotator(settings)
    layout = Layout(annotator.provenance, collection.columns, all_words, group_by, senses)
    with ExitStack() as stack:
        files = [(kind, stack.enter_context(open_whole(path))) for path, kind in targets.items()]
        if output is None:
            files.append((TerminalWriter, sys.stdout))
        write_all(annotator, collection, files, layout, progress)


def write_all(
    annotator: Annotator,
    documents: Iterable[Document],
    files: Iterable[tuple[type[Writer], TextIO]],
    layout: Layout,
    progress: Progress | None = None,
) -> None:
    writers = [kind(file, layout) for kind, file in files]
    annotator.feed(documents, *(writer.write for writer in writers), reporting(progress))
    for writer in writers:
        writer.finish()


def reporting(progress: Progress | None) -> Callable[[Passage], object]:
    return lambda passage: progress and progress(passage.length)


def plan_outputs(
    collection: Collection,
    output: str | Path | None,
    summary: str | Path | None,
    *,
    all_words: bool = False,
    group_by: str | None = None,
) -> dict[Path, type[Writer]]:
    """Each file to write, with its writer. Mistakes are refused before any text is scored."""
    targets: dict[Path, type[Writer]] = {}
    suffix = Path(output).suffix.lower() if output else None
    if output:
        if suffix not in WRITERS:
            raise InputError(f"The name {output} must end in one of {', '.join(WRITERS)}.")
        targets[Path(output)] = WRITERS[suffix]
    if summary:
        if output and Path(summary).resolve() == Path(output).resolve():
            raise InputError("The output and the summary need different names.")
        targets[as_csv(summary)] = SummaryWriter
    if all_words and suffix != ".csv":
        raise InputError("--all-words is for .csv output.")
    if group_by and suffix != ".html":
        raise InputError("--group-by is for .html output. Tables carry every column as it is.")
    check_ready(collection, targets)
    return targets


def as_csv(path: str | Path) -> Path:
    if Path(path).suffix.lower() != ".csv":
        raise InputError(f"The name {path} must end in .csv.")
    return Path(path)


def check_ready(collection: Collection, outputs: Iterable[Path]) -> None:
    if not len(collection):
        raise InputError(f"No documents were read. The formats are {', '.join(SUFFIXES)}.")
    for path in outputs:
        if path.resolve() in collection.files:
            raise InputError(f"{path} is one of the inputs. Give the output another name.")
