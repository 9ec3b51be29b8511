"""The package's idioms, and a user's own."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...errors import InputError
from ..lemmas import classes_of
from .patterns import OBJECT_OPENERS
from .spelling import split_forms

# For a user's idiom that counts whatever the model says.
ALWAYS = "always"
_GRADES = ("idiom", "by-context", ALWAYS)
_FORM_COLUMNS = ("form", "idiom", "idioms")
_VERBAL = dict.fromkeys(("1", "yes", "true"), True) | dict.fromkeys(("0", "no", "false"), False)


class Entry(NamedTuple):
    form: str
    grade: str
    verbal: bool


def bundled_entries() -> list[Entry]:
    lines = Path(__file__).with_name("idioms.tsv").read_text("utf-8").splitlines()[1:]
    rows = (line.split("\t") for line in lines)
    return [Entry(form, grade, verbal == "1") for form, grade, verbal in rows]


def read_entries(source: str | Path | Sequence[str]) -> list[Entry]:
    """A list of dictionary forms, a text file with one on each line, or a table of them."""
    if not isinstance(source, str | Path):
        return [_entry(form) for form in source]
    try:
        entries = [_entry(*row) for row in _read_rows(Path(source)) if row[0].strip()]
        if not entries:
            raise InputError("it has no idioms.")
        return entries
    except OSError as error:
        raise InputError(f"Can't read the idiom list {source}: {error.strerror}.") from error
    except InputError as error:
        raise InputError(f"Can't read the idiom list {source}: {error}") from error


def _read_rows(path: Path) -> list[tuple[str, ...]]:
    from ...analysis.reading.tables import fold, read_table
    from ...analysis.reading.text import open_text

    if path.suffix.lower() in ("", ".txt"):
        with open_text(path.open("rb")) as lines:
            return [(line,) for line in lines if line.strip().lower() not in _FORM_COLUMNS]
    rows = ({fold(k): v for k, v in row.items()} for row in read_table(path, _FORM_COLUMNS))
    return [
        (
            next(filter(None, map(row.get, _FORM_COLUMNS)), ""),
            row.get("grade", ""),
            row.get("verbal", ""),
        )
        for row in rows
    ]


def _entry(form: str, grade: str = "", verbal: str = "") -> Entry:
    form, grade, verbal = " ".join(form.split()), grade.strip().lower(), verbal.strip().lower()
    (words,) = split_forms([form])
    if len(words) < 2:
        raise InputError(f'"{form}" is no idiom: it needs two words or more.')
    if grade and grade not in _GRADES:
        raise InputError(f'"{form}" has the grade "{grade}". Use {", ".join(_GRADES)}.')
    if verbal and verbal not in _VERBAL:
        raise InputError(f'"{form}" has "{verbal}" under "verbal". Use 1 or 0.')
    return Entry(form, grade or "idiom", _VERBAL[verbal] if verbal else _starts_with_verb(words))


def _starts_with_verb(words: list[str]) -> bool:
    """A guess: "boil the ocean" and "eat crow" do, but not "paper tiger" or "can of worms"."""
    classes = classes_of(words[0])
    return "VERB" in classes and (classes == {"VERB"} or words[1] in OBJECT_OPENERS)
