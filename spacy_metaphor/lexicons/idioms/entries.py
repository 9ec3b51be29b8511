"""The package's idioms, and a user's own."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...encoding.plain import plain_form
from ...errors import InputError
from ..lemmas import classes_of
from ..own_list import read_list
from .patterns import OBJECT_OPENERS
from .spelling import split_forms

# For a user's idiom that counts whatever the model says.
ALWAYS = "always"
MOSTLY_LITERAL = "mostly-literal"
_GRADES = ("idiom", "by-context", MOSTLY_LITERAL, ALWAYS)
_FORM_COLUMNS = ("form", "idiom", "idioms")
_VERBAL = dict.fromkeys(("1", "yes", "true"), True) | dict.fromkeys(("0", "no", "false"), False)


class IdiomEntry(NamedTuple):
    form: str
    grade: str
    verbal: bool
    meaning: str = ""
    register: str = ""


def parse_entries(table: str) -> list[IdiomEntry]:
    """The text of a list in the package's own layout, which needs no checking."""
    rows = (line.split("\t") for line in table.splitlines()[1:])
    return [IdiomEntry(form, grade, verbal == "1", *rest) for form, grade, verbal, *rest in rows]


def read_entries(source: str | Path | Sequence[str]) -> list[IdiomEntry]:
    """A list of dictionary forms, a text file with one on each line, or a table of them."""
    if not isinstance(source, str | Path):
        return [_entry(form) for form in source]
    return read_list("idiom list", source, _read_file)


def _read_file(path: Path) -> Iterator[IdiomEntry]:
    from ...reading.opening import open_text
    from ...reading.tables import fold, read_table

    if path.suffix.lower() in ("", ".txt"):
        with open_text(path.open("rb")) as lines:
            forms = [line for line in lines if line.strip().lower() not in ("", *_FORM_COLUMNS)]
        yield from map(_entry, forms)
        return
    for row in read_table(path, _FORM_COLUMNS):
        cells = {fold(name): value.strip() for name, value in row.items()}
        if form := next(filter(None, map(cells.get, _FORM_COLUMNS)), None):
            yield _entry(form, *(cells.get(name, "") for name in IdiomEntry._fields[1:]))


def _entry(
    form: str, grade: str = "", verbal: str = "", meaning: str = "", register: str = ""
) -> IdiomEntry:
    form = plain_form(" ".join(form.split()))
    grade, verbal = grade.lower(), plain_form(verbal).lower().removesuffix(".0")
    (words,) = split_forms([form])
    if len(words) < 2:
        raise InputError(f'"{form}" is no idiom: it needs two words or more.')
    if grade and grade not in _GRADES:
        raise InputError(f'"{form}" has the grade "{grade}". Use {", ".join(_GRADES)}.')
    if verbal and verbal not in _VERBAL:
        raise InputError(f'"{form}" has "{verbal}" under "verbal". Use 1 or 0.')
    is_verbal = _VERBAL[verbal] if verbal else _starts_with_verb(words)
    return IdiomEntry(form, grade or "idiom", is_verbal, meaning, register.lower())


def _starts_with_verb(words: list[str]) -> bool:
    """A guess: "boil the ocean" and "eat crow" do, but not "paper tiger" or "can of worms"."""
    classes = classes_of(words[0])
    return "VERB" in classes and (classes == {"VERB"} or words[1] in OBJECT_OPENERS)
