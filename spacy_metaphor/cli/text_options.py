"""What the commands that read users' texts share."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Annotated

import typer

from ..progress import progress_bar
from ..reading.collection import Collection


def _known_encoding(name: str | None) -> str | None:
    try:
        "a".encode(name or "utf-8")
    except LookupError:
        raise typer.BadParameter("Use a name such as utf-8, cp1252 or mac-roman.") from None
    return name


TextColumn = Annotated[str | None, typer.Option(help="The column that holds a table's texts.")]
MetadataTable = Annotated[
    Path | None, typer.Option(help="A table with a row for each file, named in a `file` column.")
]
Encoding = Annotated[
    str | None,
    typer.Option(help="Only if not Unicode or Windows-1252.", callback=_known_encoding),
]
Language = Annotated[
    str | None,
    typer.Option(help="Texts plainly not in the model's language are left out. `any` keeps all."),
]
Model = Annotated[str | None, typer.Option(help="A trained pipeline, in place of the bundled one.")]
Architecture = Annotated[
    str | None,
    typer.Option(
        metavar="misnet|gcn", help="The head that scores words. gcn needs en_core_web_sm."
    ),
]
Threshold = Annotated[
    float | None, typer.Option(help="The least score of a metaphor, from 0 to 1.")
]
ContentWordsOnly = Annotated[
    bool, typer.Option("--content-words-only", help="Leave out prepositions and the like.")
]


@contextmanager
def working_on(collection: Collection, *, bar: bool = True) -> Iterator[Callable[[int], object]]:
    """Tell of problems with the input, show progress, and fail at the end if a file was lost."""
    for note in collection.notes:
        print(note, file=sys.stderr)
    for error in collection.errors:
        print(f"Error: {error}", file=sys.stderr)
    for warning in collection.warnings:
        print(f"Note: {warning}", file=sys.stderr)
    with ExitStack() as stack:
        start = partial(
            progress_bar, "Finding metaphors", "characters", total=collection.characters
        )
        shown = cache(lambda: stack.enter_context(start()))  # From when the model has loaded.
        yield lambda characters: bar and shown().update(characters)
    if collection.errors:
        sys.exit(f"The rest are done, but {len(collection.errors)} could not be read: see above.")
