"""What `compare` costs: from texts beside nlp.pipe, and from saved JSONL as a whole command.

    python benchmarks/compare.py                       # scores --words words, then both checks
    python benchmarks/compare.py --jsonl saved.jsonl   # reuses that file, or makes it for next time
    python benchmarks/compare.py --jsonl saved.jsonl --only saved

The saved documents are repeated, with invented sides, authors and years: up to a million words,
which get 5,000 corrections, and up to ten million, which get 50,000.
Repeats bring no new lemmas or phrases, so for those counts give a file that is long itself.
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from spacy_metaphor.analysis.records.saved import read_records

QUESTIONS = (
    "--by side --corrections sheet.csv",
    "--by side --count domain",
    "--count mapping --figure chart.svg",
    "--by side --count domain --figure chart.svg",
    "--by side --by year --bin 10 --cluster author --figure chart.png",
    "--by side --count lemma",
    "--by side --count phrase",
    "--by year --count lemma",
    "--by side --about econom*,people,government",
    "--by side --domains mine.csv",
)
COMMAND = [sys.executable, "-m", "spacy_metaphor"]
WORDS_A_CORRECTION = 200


def columns(number: int) -> dict[str, str]:
    return {"side": "ab"[number % 2], "author": str(number % 97), "year": str(1950 + number % 71)}


def annotate_posts(path: Path, words: int) -> None:
    import texts

    from spacy_metaphor.analysis import Collection, Document, annotate

    annotate(Collection(Document(str(i), t) for i, t in enumerate(texts.posts(words // 15))), path)


def from_texts(saved: Path, words: int) -> None:
    """Model loading is timed on both sides, and imports on neither."""
    import spacy

    from spacy_metaphor.analysis import Collection, Document, compare
    from spacy_metaphor.analysis.annotator import Annotator

    texts, total = [], 0
    for record in read_records(saved):
        texts.append(record["text"])
        if (total := total + record["counts"]["words"]) >= words:
            break
    spacy.blank("en")  # The first call imports every installed plugin.
    Annotator().nlp(texts[0][:1_000])  # And this one reads the word lists.
    start = time.perf_counter()
    for _ in Annotator().nlp.pipe(texts):
        pass
    base = time.perf_counter() - start
    print(f"\n| {total:,} words, {len(texts):,} texts | Seconds | Share of nlp.pipe's speed |")
    print(f"|---|---|---|\n| nlp.pipe | {base:.1f} | |")
    for count in ("domain", "lemma", "phrase"):
        start = time.perf_counter()
        documents = (Document(str(i), text, columns(i)) for i, text in enumerate(texts))
        compare(Collection(documents), "side", count)
        seconds = time.perf_counter() - start
        print(f"| --count {count} | {seconds:.1f} | {base / seconds:.0%} |", flush=True)


def repeat(saved: Path, path: Path, words: int) -> int:
    """Returns the number of documents."""
    number = 0
    with path.open("w", encoding="utf-8") as file:
        while True:
            for record in read_records(saved):
                own = {"source": f"texts.csv#{number}", "columns": columns(number)}
                file.write(json.dumps(record | own) + "\n")
                number, words = number + 1, words - record["counts"]["words"]
                if words <= 0:
                    return number


def correct(folder: Path, count: int) -> None:
    """Write a sheet of so many phrases, of which a third are rejected and a third renamed."""
    options = f"long.jsonl --rows phrases --sample {count} -o drawn.csv --overwrite"
    subprocess.run(
        [*COMMAND, "annotate", *options.split()], cwd=folder, check=True, capture_output=True
    )
    with (
        (folder / "drawn.csv").open(encoding="utf-8-sig", newline="") as drawn,
        (folder / "sheet.csv").open("w", encoding="utf-8", newline="") as file,
    ):
        rows = csv.DictReader(drawn)
        sheet = csv.DictWriter(file, rows.fieldnames or [])
        sheet.writeheader()
        edits = ({}, {"label": "0"}, {"domain": "MINE"})
        sheet.writerows(row | edits[number % 3] for number, row in enumerate(rows))


def run(folder: Path, question: str) -> str:
    """The whole command's seconds, processor seconds and peak MB, as cells."""
    start = time.perf_counter()
    arguments = ["compare", "long.jsonl", "-o", "table.csv", "--overwrite", *question.split()]
    with subprocess.Popen([*COMMAND, *arguments], cwd=folder, stderr=subprocess.PIPE) as process:
        messages = process.stderr.read() if process.stderr else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(messages.decode())
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return f"{time.perf_counter() - start:.1f} | {usage.ru_utime + usage.ru_stime:.1f} | {peak:.0f}"


def from_saved(saved: Path, folder: Path) -> None:
    (folder / "mine.csv").write_text("lemma,domain\nstorm,WEATHER\n")
    print("\n| Words | Documents | Options | Seconds | On the processor | Peak MB |")
    print("|---|---|---|---|---|---|")
    for words, questions in ((1_000_000, QUESTIONS), (10_000_000, QUESTIONS[:1])):
        documents = repeat(saved, folder / "long.jsonl", words)
        correct(folder, words // WORDS_A_CORRECTION)
        for each in questions:
            print(f"| {words:,} | {documents:,} | `{each}` | {run(folder, each)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--jsonl", type=Path, help="annotate's output; made if it is missing")
    parser.add_argument("--words", type=int, default=40_000, help="about how many to score")
    parser.add_argument("--only", choices=["saved", "texts"])
    arguments = parser.parse_args()
    with TemporaryDirectory() as folder:
        saved = arguments.jsonl or Path(folder, "saved.jsonl")
        if not saved.exists():
            # Apart, since a child's peak memory starts from this process's.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(annotate_posts, saved, arguments.words).result()
        if arguments.only != "texts":
            from_saved(saved, Path(folder))
        if arguments.only != "saved":
            from_texts(saved, arguments.words)


if __name__ == "__main__":
    main()
