"""Reading a sheet of findings that the user has corrected: for counting, checking and training."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError
from ..reading.tables import Row, fold, read_table
from .records import Range
from .writing.spreadsheet import unescape

_YES = ("1", "1.0", "1,0", "yes", "y", "true", "m", "metaphor", "b-metaphor", "i-metaphor")
_NO = ("0", "0.0", "0,0", "no", "n", "false", "l", "literal", "o")
LABELS = {
    **dict.fromkeys(_YES, True),
    **dict.fromkeys(_NO, False),
    **dict.fromkeys(("", "_", "?")),
}
_WORDING_COLUMNS = ("word", "phrase", "idiom")
_NOTHING = ("-", "none")
_THOUSANDS = re.compile(r"[,.\s'](?=\d{3}\b)")  # Offsets are whole, so "1.007" is 1,007.
# She types straight quotes where the text has curly ones, and Excel saves rare letters as "?".
_ANY_OF = (
    dict.fromkeys("'‘’", "['‘’]") | dict.fromkeys('"“”', '["“”]') | {"?": r"[?\x80-\U0010ffff]"}
)
_TARGET_REACH = 400  # Characters either side of a phrase.
_LONGEST_CONTEXT = 100_000


class Offsets(NamedTuple):
    start: int
    end: int
    context_start: int
    context_end: int

    def moved(self, shift: int) -> "Offsets":
        return Offsets(*(offset + shift for offset in self))


@dataclass
class Line:
    """One row. If the user added it, it has no offsets."""

    place: str  # By which to name it in a message.
    unit: str  # "words", "phrases" or "idioms".
    source: str
    wording: str
    label: bool | None
    at: Offsets | None
    cells: Row = field(repr=False)

    def given(self, column: str) -> str | None:
        """A domain or target: "" if she says there is none, and None if the sheet is silent."""
        cell = " ".join(_composed(self.cells.get(column, "")).split())
        # "None" may be the text's own word, as in "none has blossomed".
        if cell.lower() in _NOTHING and cell != self.cells.get(f"model_{column}"):
            return ""
        if cell:
            return cell if column == "target" else cell.upper()
        # A model that gave no meanings left their cells empty, and their confidences too.
        was_asked = column == "domain" or self.cells.get(f"{column}_confidence", "cut")
        return "" if self.at and column in self.cells and was_asked else None

    def number(self, column: str, least: float, most: float) -> float | None:
        """None for what a spreadsheet has made a date of."""
        try:
            number = float(self.cells.get(column, "").replace(",", "."))
        except ValueError:
            return None
        return number if least <= number <= most else None


def is_sheet(path: Path) -> bool:
    if path.suffix.lower() not in (".csv", ".tsv", ".xlsx") or not path.is_file():
        return False
    try:
        first = next(read_table(path, ["context_start"]), {})
    except (InputError, OSError):
        return False
    return {"source", *Offsets._fields} <= set(map(fold, first))


def read_sheet(path: Path) -> list[Line]:
    try:
        return list(_lines(path))
    except InputError as error:
        raise InputError(f"{path}: {str(error).removeprefix(f'{path}: ')}") from error


def _lines(path: Path) -> Iterator[Line]:
    source, names = "", dict[str, str]()
    for number, row in enumerate(read_table(path, ["label"]), start=1):
        if not row.keys() <= names.keys():
            names |= {name: fold(name) for name in row}
        cells = {names[name]: unescape(cell.strip()) for name, cell in row.items()}
        # A sheet of words names each one's phrase and idiom too.
        column = next((name for name in _WORDING_COLUMNS if name in cells), "phrase")
        if missing := [name for name in ("source", *Offsets._fields, column) if name not in cells]:
            raise InputError(
                f"it lacks the columns {', '.join(missing)}. Keep those that `annotate` wrote."
            )
        place, source = f"data row {number}", cells["source"] or source
        label, at = parse_label(cells["label"], place), _parse_offsets(cells, place)
        if at or cells[column]:
            label = True if not (at or cells["label"]) else label  # Why else would she add it?
            yield Line(place, f"{column}s", source, cells[column], label, at, cells)


def parse_label(cell: str, place: str) -> bool | None:
    """True for a metaphor, False for a literal word, None for no verdict."""
    try:
        return LABELS[cell.strip().casefold()]
    except KeyError:
        raise InputError(
            f'{place} has the label "{cell}". Use 1 for a metaphor, 0 for a literal word, '
            "or leave it empty."
        ) from None


def _whole(cell: str) -> int:
    try:
        return int(cell if cell.isdecimal() else float(_THOUSANDS.sub("", cell).replace(",", ".")))
    except (ValueError, OverflowError):
        return -1


def _parse_offsets(cells: Row, place: str) -> Offsets | None:
    if not (cells["context_start"] or cells["context_end"]):
        return None
    at = Offsets(*(_whole(cells[name]) for name in Offsets._fields))
    start, end, first, last = at
    if not 0 <= first <= start < end <= last <= first + _LONGEST_CONTEXT:
        raise InputError(f"{place} has damaged offsets. Keep {', '.join(at._fields)} as written.")
    return at


def find(words: str, text: str, start: int = 0, end: int | None = None) -> list[Range]:
    """Where the user's words stand in a text, whatever their case, spaces and quotation marks."""
    spelt = (
        "".join(_ANY_OF.get(c) or re.escape(c) for c in word) for word in _composed(words).split()
    )
    pattern = re.compile(r"(?<!\w)" + r"\s+".join(spelt) + r"(?!\w)", re.IGNORECASE)
    return [
        each.span() for each in pattern.finditer(text, start, len(text) if end is None else end)
    ]


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def are_alike(cell: str, text: str) -> bool:
    """Whether a cell holds this text, allowing for the letters and marks that saving may lose."""
    if cell == text:
        return True
    lost = "[^a-zA-Z0-9]+" if re.search("[a-zA-Z]", text) else r"\W+"
    return re.sub(lost, "", _composed(cell)) == re.sub(lost, "", _composed(text))


def locate(line: Line, text: str, at: Offsets | None) -> Range:
    """Where its wording stands now. `at` is where its row stood in `text`."""
    wording = line.wording
    if at and (not wording or are_alike(wording, text[at.start : at.end])):
        return at.start, at.end
    if at and (near := find(wording, text, at.context_start, at.context_end)):
        return min(near, key=lambda each: abs(each[0] - at.start) + abs(each[1] - at.end))
    sentence = "" if at else line.cells.get("context")
    places = find(sentence, text) if sentence else [(0, len(text))]
    found = [each for place in places for each in find(wording, text, *place)]
    if len(found) != 1:
        trouble = f"occurs {len(found)} times in" if found else "is not in"
        raise InputError(
            f'{line.place}: "{wording}" {trouble} the text. Check its spelling and source, or give '
            "its sentence in the context column, with the row's offsets left empty."
        )
    return found[0]


def locate_target(line: Line, text: str, phrase: Range, shift: int = 0) -> Range | None:
    """Where the row's target is: where the model put it, or else nearest to the phrase.

    shift: how far the row's text has moved.
    """
    target, (start, end) = line.given("target") or "", phrase
    at = _whole(line.cells.get("target_start", ""))
    own = at + shift, at + shift + len(target)
    is_unchanged = target == line.cells.get("model_target", target)
    if min(at, *own) >= 0 and is_unchanged and are_alike(target, text[slice(*own)]):
        return own
    found = find(target, text, max(start - _TARGET_REACH, 0), end + _TARGET_REACH)
    return min(found, key=lambda at: max(start - at[1], at[0] - end, 0), default=None)
