"""Each reader's CPU time and peak memory, at one size and at ten times that.

    python benchmarks/readers.py [--paragraphs 500] [--formats .pdf .srt]

Memory is Python's own, by tracemalloc: it leaves out what PDFium, lexbor and SQLite hold.
"""

import argparse
import csv
import ctypes
import json
import time
import tracemalloc
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_metaphor.analysis import Collection

LINES_ON_A_PAGE = 40


def paragraphs(count: int) -> list[str]:
    return [
        f"Prices soared in week {i}, and the complaints that flooded the office were “many”."
        for i in range(count)
    ]


def records(texts: list[str]) -> list[dict[str, object]]:
    return [{"id": i, "text": text} for i, text in enumerate(texts)]


def cues(texts: list[str], comma: str, speaker: str = "Speaker {}: ") -> str:
    return "".join(
        f"{i}\n00:00:01{comma}000 --> 00:00:02{comma}000\n{speaker.format(i % 3)}{text}\n\n"
        for i, text in enumerate(texts)
    )


TEXT_FORMATS: dict[str, Callable[[list[str]], str]] = {
    ".txt": "\n\n".join,
    ".md": lambda texts: "".join(f"{text} [More](a.html) `code`\n\n" for text in texts),
    ".html": lambda texts: "".join(f"<div><p>{text} <b>More</b></p></div>" for text in texts),
    ".srt": lambda texts: cues(texts, ","),
    ".vtt": lambda texts: "WEBVTT\n\n" + cues(texts, "."),
    ".rolling.srt": lambda texts: cues([f"{a}\n{b}" for a, b in pairwise(texts)], ",", ""),
    ".nested.html": lambda texts: "".join(f"<span><a name=a>{text}</a> " for text in texts),
    ".chat.txt": lambda texts: "".join(f"3/1/24, 9:00 PM - Al: {text}\n" for text in texts),
    ".nexis.txt": lambda texts: "".join(
        f"Title\nPost\nMay 1, 2020\nLength: 9 words\nBody\n{text}\nEnd of Document\n"
        for text in texts
    ),
    ".tsv": lambda texts: "id\ttext\n" + "".join(f'1\t"{text}\n' for text in texts),
    ".json": lambda texts: json.dumps(records(texts)),
    ".jsonl": lambda texts: "\n".join(map(json.dumps, records(texts))),
}


def write_csv(path: Path, texts: list[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts)])


def write_workbook(path: Path, texts: list[str]) -> None:
    import openpyxl

    book = openpyxl.Workbook()
    for row in [("id", "text"), *enumerate(texts)]:
        book.active.append(row)
    book.save(path)


def write_word(path: Path, texts: list[str]) -> None:
    import docx

    document = docx.Document()
    last = document.add_paragraph()
    for text in texts:
        last.insert_paragraph_before(text)
    document.save(str(path))


def write_pdf(path: Path, texts: list[str]) -> None:
    import pypdfium2
    from pypdfium2 import raw

    pdf = pypdfium2.PdfDocument.new()
    for first in range(0, len(texts), LINES_ON_A_PAGE):
        page = pdf.new_page(595, 842)
        for i, text in enumerate(texts[first : first + LINES_ON_A_PAGE]):
            line = raw.FPDFPageObj_NewTextObj(pdf, b"Helvetica", 10)
            wide = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le"))
            raw.FPDFText_SetText(line, ctypes.cast(wide, raw.FPDF_WIDESTRING))
            raw.FPDFPageObj_Transform(line, 1, 0, 0, 1, 50, 800 - 18 * i)
            raw.FPDFPage_InsertObject(page, line)
        page.gen_content()
    pdf.save(path)


WRITERS = {".csv": write_csv, ".xlsx": write_workbook, ".docx": write_word, ".pdf": write_pdf}
FORMATS = [*TEXT_FORMATS, *WRITERS]


def measure(path: Path, count: int) -> tuple[float, float]:
    """The least CPU seconds of three readings, and the peak MB of another."""
    texts, suffix = paragraphs(count), "".join(path.suffixes)
    if suffix in WRITERS:
        WRITERS[suffix](path, texts)
    else:
        path.write_text(TEXT_FORMATS[suffix](texts), encoding="utf-8")
    seconds = []
    for _ in range(3):
        start = time.process_time()
        collection = Collection.read(path)
        seconds.append(time.process_time() - start)
    if collection.errors or collection.characters < sum(map(len, texts)):
        raise RuntimeError(f"{path.name} was not read whole: {collection.errors}")
    tracemalloc.start()
    Collection.read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return min(seconds), peak / 2**20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--paragraphs", type=int, default=500, help="the smaller size")
    parser.add_argument("--formats", nargs="+", default=FORMATS, choices=FORMATS)
    arguments = parser.parse_args()
    sizes = arguments.paragraphs, 10 * arguments.paragraphs
    print(f"| {sizes[0]:,} to {sizes[1]:,} paragraphs | CPU seconds | Times | Peak MB | Times |")
    print("|---|---|---|---|---|")
    with TemporaryDirectory() as folder:
        for suffix in arguments.formats:
            path = Path(folder, f"input{suffix}")
            (time_1, peak_1), (time_10, peak_10) = (measure(path, size) for size in sizes)
            print(
                f"| {suffix} | {time_1:.3f} to {time_10:.3f} | {time_10 / time_1:.1f} "
                f"| {peak_1:.1f} to {peak_10:.1f} | {peak_10 / peak_1:.1f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
