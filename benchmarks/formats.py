"""What `annotate` costs beyond the pipeline, for each output format.

    python benchmarks/formats.py speed     # beside nlp.pipe on the same texts
    python benchmarks/formats.py growth    # time and peak memory at ten times the input

Each run has a fresh process, and is timed from the input file to the finished output, model loading
included and imports not. Measure growth without the [train] extra: spaCy imports torch if it is
there, and on that larger base any growth looks smaller.
"""

import argparse
import csv
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

FORMATS = ("csv", "phrases.csv", "jsonl", "conllu", "spacy", "html")
PIPE, SENSES = "nlp.pipe", "html with WordNet"


def run(path: Path, kind: str) -> tuple[float, float]:
    """Seconds, and the process's peak memory in MB."""
    import spacy

    from spacy_metaphor.analysis import Collection, annotate
    from spacy_metaphor.analysis.annotator import Annotator

    spacy.blank("en")  # The first call imports every installed plugin.
    texts = [document.text for document in Collection.read([path])] if kind == PIPE else []
    start = time.perf_counter()
    if kind == PIPE:
        nlp = Annotator().nlp
        nlp.max_length = max(map(len, texts))
        for _ in nlp.pipe(texts):
            pass
    else:
        output = path.with_name(f"output.{kind.split()[0]}")
        rows = "phrases" if kind == "phrases.csv" else None
        annotate(Collection.read([path]), output, rows=rows, senses=kind == SENSES, overwrite=True)
    seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def measure(path: Path, kind: str, repeats: int) -> tuple[float, float]:
    results = []
    for _ in range(repeats):
        # A spawned process would start with this one's peak memory.
        with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
            results.append(pool.submit(run, path, kind).result())
    return min(results)


def write_input(folder: str, name: str, size: int) -> Path:
    import texts

    path = Path(folder, f"{size}.csv" if name == "posts" else f"{size}.txt")
    with path.open("w", encoding="utf-8", newline="") as file:
        if name == "posts":
            csv.writer(file).writerows([("id", "text"), *enumerate(texts.posts(size))])
        else:
            file.write(texts.book(size))
    return path


def speed(folder: str, name: str, size: int, kinds: list[str], repeats: int) -> None:
    path = write_input(folder, name, size)
    print(f"\n| {name}, {size:,} | Seconds | Share of nlp.pipe's speed |\n|---|---|---|")
    base, _ = measure(path, PIPE, repeats)
    print(f"| {PIPE} | {base:.1f} | |")
    for kind in kinds:
        seconds, _ = measure(path, kind, repeats)
        print(f"| {kind} | {seconds:.1f} | {base / seconds:.0%} |", flush=True)


def growth(folder: str, name: str, size: int, kinds: list[str], repeats: int) -> None:
    paths = [write_input(folder, name, each) for each in (size, 10 * size)]
    print(f"\n| {name}, {size:,} to {10 * size:,} | Seconds | Times | Peak MB | Growth |")
    print("|---|---|---|---|---|")
    for kind in kinds:
        (time_1, peak_1), (time_10, peak_10) = (measure(path, kind, repeats) for path in paths)
        print(
            f"| {kind} | {time_1:.1f} to {time_10:.1f} | {time_10 / time_1:.1f} "
            f"| {peak_1:.0f} to {peak_10:.0f} | {peak_10 / peak_1 - 1:+.0%} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("check", choices=["speed", "growth"])
    parser.add_argument("--posts", type=int, default=2_000, help="how many posts; 0 for none")
    parser.add_argument("--words", type=int, default=40_000, help="the book's length; 0 for none")
    parser.add_argument("--formats", nargs="+", default=list(FORMATS), choices=FORMATS)
    parser.add_argument("--senses", action="store_true", help="also time html with senses")
    parser.add_argument("--repeats", type=int, default=1, help="the fastest run counts")
    arguments = parser.parse_args()
    kinds = arguments.formats + [SENSES] * arguments.senses
    check = speed if arguments.check == "speed" else growth
    with TemporaryDirectory() as folder:
        for name, size in (("posts", arguments.posts), ("book", arguments.words)):
            if size:
                check(folder, name, size, kinds, arguments.repeats)


if __name__ == "__main__":
    main()
