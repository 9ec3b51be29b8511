"""How fast a large report opens and follows its controls, in Chromium.

    python benchmarks/report.py big.html

If the file is not there, it is first written from a million words in 5,000 documents, beside
nlp.pipe on the same texts. That takes a few minutes; timing the page takes seconds.
"""

import argparse
import shutil
import statistics
import time
from itertools import islice
from pathlib import Path

from playwright.sync_api import sync_playwright

# Each control with the values to give it in turn. The last puts it back.
CONTROLS = {
    "threshold": ["0.1", "0.3", "0.8", "0.6", "0.4"],
    "content-only": [True, False, True, False],
    "group": ["party 1", "party 2", "party 3", ""],
    "domain": ["WAR", "JOURNEY", "HEALTH", ""],
    "topic": ["econom*,inflation", "government,minister", "people,wom*n", ""],
    "search": ["path", "take", "the", ""],
    "documents-order": ["dense", "input"],
    "phrases-order": ["freshest", "frequent", "richest"],
}
AFTER_PAINT = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
OPENED = f"{AFTER_PAINT}.then(() => performance.now())"
FOLLOW = f"""async ([id, value]) => {{
    const [control, start] = [document.getElementById(id), performance.now()];
    control[typeof value === "boolean" ? "checked" : "value"] = value;
    for (const kind of ["input", "change"]) control.dispatchEvent(new Event(kind));
    await {AFTER_PAINT};
    return performance.now() - start;
}}"""


def write(path: Path, words: int, count: int) -> None:
    import texts

    from spacy_metaphor.analysis import Collection, Document, annotate
    from spacy_metaphor.analysis.annotator import Annotator

    stream = iter(texts.book(words).split())
    parts = [" ".join(islice(stream, words // count)) for _ in range(count)]
    collection = Collection(
        Document(
            f"texts.csv#{n + 1}", text, {"party": f"party {n % 6}", "year": f"{1975 + n % 49}"}
        )
        for n, text in enumerate(parts)
    )
    Annotator()  # Imports are not timed. Loading the model is, on both sides.
    start = time.perf_counter()
    for _ in Annotator().nlp.pipe(parts):
        pass
    middle = time.perf_counter()
    annotate(collection, path, group_by="party")
    pipe, report = middle - start, time.perf_counter() - middle
    print(f"nlp.pipe: {pipe:.1f} s. The report: {report:.1f} s, {pipe / report:.0%} of its speed.")


def time_page(path: Path) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(path.resolve().as_uri())
        print(f"{path.stat().st_size / 1e6:.1f} MB open in {page.evaluate(OPENED) / 1000:.2f} s.")
        print(page.text_content("#totals"))
        print("\n| Control | Median ms | Slowest ms |\n|---|---|---|")
        for control, values in CONTROLS.items():
            times = [page.evaluate(FOLLOW, [control, value]) for value in values]
            print(f"| {control} | {statistics.median(times):.0f} | {max(times):.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("report", type=Path, help="written if it is not there, and else reused")
    parser.add_argument("--words", type=int, default=1_000_000)
    parser.add_argument("--documents", type=int, default=5_000)
    arguments = parser.parse_args()
    if not arguments.report.exists():
        write(arguments.report, arguments.words, arguments.documents)
    time_page(arguments.report)


if __name__ == "__main__":
    main()
