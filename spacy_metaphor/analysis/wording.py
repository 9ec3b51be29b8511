"""Figures and names as people read them."""

from collections.abc import Iterable, Iterator, Sequence

from .writing.spreadsheet import one_line


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shortened(name: str, width: int = 32) -> str:
    """Cut in the middle, since files' names differ at their ends."""
    half = width // 2
    return one_line(name if len(name) <= width else f"{name[: half - 1]}…{name[-half:]}")


def aligned(lines: Iterable[Sequence[str]]) -> Iterator[str]:
    """A table for the terminal: names to the left, and figures to the right."""
    lines = list(lines)
    first, *others = (max(map(len, column)) for column in zip(*lines, strict=True))
    for name, *cells in lines:
        yield "  ".join([one_line(name).ljust(first), *map(str.rjust, cells, others)]).rstrip()
