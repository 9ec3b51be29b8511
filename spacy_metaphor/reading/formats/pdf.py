"""PDF."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from itertools import groupby
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from ...errors import InputError
from ..opening import parsing, without_surrogates
from .exports import is_news_export

_EDGE_ROWS = 4  # Running heads and footers are among a page's highest and lowest rows.
_LEAST_REPEATS = 3
_FOOT = 60  # Points above the page's edge.
_COLUMN_LINES, _COLUMN_WORDS = 3, 3  # A column has at least so many lines of so many words.
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_LINE_END_HYPHEN = re.compile("[\x02\ufffe]")  # PDFium's marks. It drops the line break.
_WORD = re.compile(r"[^\s\x02\ufffe]+[\x02\ufffe]?")
_NUMBER = re.compile(r"\d+")
_FOOTNOTE = re.compile(r"[\d*†‡¹²³]")
_PAGE_NUMBER = re.compile(r"[-–—\[ ]*(page )?\d{1,4}( ?(of|/) ?\d+)?[-–—\] ]*", re.IGNORECASE)


class _Line(NamedTuple):
    """Words that stand close together on one row."""

    text: str
    left: float
    right: float
    bottom: float
    height: float


def read_pdf(path: Path, notes: list[str]) -> str:
    """The pages' lines, with no break between pages, so that sentences run across them."""
    import pypdfium2
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    pages, has_pictures = [], False
    with path.open("rb") as file, parsing("PDF"), closing(pypdfium2.PdfDocument(file)) as pdf:
        for page in pdf:
            with closing(page):
                pages.append(list(_lines(page.get_textpage())))
                has_pictures = has_pictures or any(page.get_objects([FPDF_PAGEOBJ_IMAGE]))
    # The labels that divide such an export recur at the pages' edges too.
    if is_news_export(whole := "\n".join(line.text for page in pages for line in page)):
        return "\n".join(line for line in whole.split("\n") if not _PAGE_NUMBER.fullmatch(line))
    # Where all recurs, it is the text, or else a stamp on a scan.
    if any(inner := _without_margins(pages)) or has_pictures:
        pages = inner
    empty = [str(number) for number, page in enumerate(pages, start=1) if not page]
    found = f"{len(empty)} of its {len(pages)} pages hold no text ({', '.join(empty[:50])}"
    found += f"{', …' * (len(empty) > 50)}). If they are scans, run OCR on the file first."
    if 2 * len(empty) > len(pages):
        raise InputError(found)
    notes += [found] * bool(empty)
    return "\n".join(line.text for page in pages for line in _by_column(page))


def _lines(page: Any) -> Iterator[_Line]:
    """In the order in which they were typeset. A gap as wide as the type is high ends one."""
    from pypdfium2.raw import FPDFText_GetCharIndexFromTextIndex

    def box(index: int) -> tuple[float, float, float, float]:
        return page.get_charbox(max(0, FPDFText_GetCharIndexFromTextIndex(page, index)), loose=True)

    # PDFium counts in UTF-16.
    text = re.sub("[\U00010000-\U0010ffff]", "\\g<0>\0", page.get_text_range(errors="replace"))
    for row in re.finditer(r"[^\r\n\x02\ufffe]+[\x02\ufffe]?", text):
        parts: list[list[Any]] = []
        for word in _WORD.finditer(text, *row.span()):
            left, bottom, _, top = box(word.start())
            if not parts or abs(left - parts[-1][2]) > top - bottom:
                parts.append([[], left, left, bottom, top - bottom])
            parts[-1][0].append(word[0])
            parts[-1][2] = box(word.end() - 1)[2]
        for words, *place in parts:
            line = _LINE_END_HYPHEN.sub("-", " ".join(words).replace("\0", ""))
            yield _Line(without_surrogates(line).translate(_LIGATURES), *place)


def _without_margins(pages: list[list[_Line]]) -> list[list[_Line]]:
    """Drop page numbers, and what recurs at the edges of nearby pages but not inside them."""
    edges = [_edges(page) for page in pages]
    found_on, everywhere = defaultdict[str, set[int]](set), Counter[str]()
    for number, (page, ends) in enumerate(zip(pages, edges, strict=True)):
        everywhere.update(map(_shape, page))
        for line in (line for rows in ends for row in rows for line in row):
            found_on[_shape(line)].add(number)
    least = max(2, min(_LEAST_REPEATS, len(pages) // 2))

    def recurs(line: _Line, number: int) -> bool:
        numbers = found_on[_shape(line)]
        is_near = any(number + step in numbers for step in (-2, -1, 1, 2))
        return is_near and len(numbers) >= max(least, everywhere[_shape(line)] * 2 / 3)

    kept = []
    for number, (page, ends) in enumerate(zip(pages, edges, strict=True)):
        margins = set(_lone_footer(page, ends[0]))
        for rows in ends:
            for row in rows:  # From the edge inwards, as far as the first row of text.
                margins |= {e for e in row if _PAGE_NUMBER.fullmatch(e.text) or recurs(e, number)}
                if margins.isdisjoint(row):
                    break
        kept.append([line for line in page if line not in margins])
    return kept


def _lone_footer(page: list[_Line], lowest: list[list[_Line]]) -> Iterator[_Line]:
    """A footer that doesn't recur: alone at the very foot, and with no footnote's mark."""
    for line in lowest[0] if len(lowest) > 1 else ():
        is_small = line.height < 0.95 * median(other.height for other in page)
        gap = line.height * (2 if is_small else 5)
        if line.bottom < min(_FOOT, lowest[1][0].bottom - gap) and not _FOOTNOTE.match(
            lowest[0][0].text
        ):
            yield line


def _edges(page: list[_Line]) -> tuple[list[list[_Line]], list[list[_Line]]]:
    """The lowest rows and the highest, each from the edge inwards."""
    rows: list[list[_Line]] = []
    for line in sorted(page, key=lambda line: line.bottom):
        if not rows or line.bottom - rows[-1][0].bottom > line.height / 2:
            rows.append([])
        rows[-1].append(line)
    return rows[:_EDGE_ROWS], rows[::-1][:_EDGE_ROWS]


def _shape(line: _Line) -> str:
    return _NUMBER.sub("0", line.text)


def _by_column(lines: list[_Line]) -> list[_Line]:
    """Some programs typeset columns row by row. Other pages keep their order."""
    starts = Counter(round(line.left) for line in lines if _is_prose(line))
    for gutter in sorted((x - 1 for x, n in starts.items() if n >= _COLUMN_LINES), reverse=True):
        ordered = []
        # A line that crosses the gutter, such as a heading, ends the columns above it.
        for _, group in groupby(lines, key=lambda line, x=gutter: line.left < x < line.right):  # type: ignore[misc]
            run = list(group)
            left, right = ([e for e in run if (e.left < gutter) == side] for side in (True, False))
            turns = sum(1 for _ in groupby(e.left < gutter for e in run if _is_prose(e)))
            ordered += left + right if turns >= 2 * _COLUMN_LINES else run
        lines = ordered
    return lines


def _is_prose(line: _Line) -> bool:
    return line.text.count(" ") + 1 >= _COLUMN_WORDS
