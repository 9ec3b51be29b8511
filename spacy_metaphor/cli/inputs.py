"""Texts from the command line's files, from --text or from a pipe."""

import io
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import InputError
from ..reading.language import require_language

if TYPE_CHECKING:
    from ..reading.collection import Collection

Text = Annotated[str | None, typer.Option(help="A text to read, in place of files.")]


def read_texts(
    inputs: list[Path],
    text: str | None,
    text_column: str | None,
    metadata: Path | None,
    encoding: str | None,
    language: str | None,
    model: str | Path | None,
) -> "Collection":
    from ..analysis.study import read_saved
    from ..reading.collection import Collection
    from ..reading.documents import Document

    if saved := read_saved([*inputs, *[Path("--text")] * (text is not None)], metadata, encoding):
        return saved
    language = checked_language(language, model)
    files = [path for path in inputs if str(path) != "-"]
    piped = len(files) < len(inputs) or (not files and text is None)
    if piped and sys.stdin.isatty():
        raise InputError("Give files or folders to read, or --text, or pipe a text in.")
    collection = Collection.read(
        [*files, sys.stdin.buffer] if piped else files,
        text_column=text_column,
        metadata=metadata,
        encoding=encoding,
        language=language,
    )
    if text is not None:
        decoded = text.encode(errors="surrogateescape").decode(errors="replace")
        collection.add([Document("text", decoded)])
    return collection


def checked_language(asked: str | None, model: str | Path | None) -> str:
    """The model's language, or "any". No other may be asked for."""
    models = "en"
    if model:
        from ..pipelines import load_pipeline

        models = load_pipeline(model).lang or models
    require_language(asked or models, models)
    return asked or models


def print_any_text() -> None:
    """Not every terminal can show every character."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
