"""How fast a large report is written, opens and follows its controls, in Chromium.

    python benchmarks/report.py inaugural.jsonl big.html

The saved findings are cut into short documents, and repeated up to a million words in 5,000.
So nothing is scored. A page that is there already is only timed.
"""

import argparse
import json
import shutil
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from spacy_metaphor.analysis import annotate
from spacy_metaphor.analysis.records import Finding, Record, with_findings
from spacy_metaphor.analysis.records.saved import read_records

DOWN_AND_UP = ["ArrowDown"] * 3 + ["ArrowUp"] * 3
# The keys to press in each control. They leave it as it was.
KEYS = {
    "threshold": ["PageUp"] * 3 + ["Home"],
    "vividness": ["PageUp"] * 3 + ["Home"],
    "confidence": ["PageUp"] * 3 + ["Home"],
    "content-only": ["Space"] * 4,
    "unit": ["ArrowDown", "ArrowUp"] * 2,
    "group": DOWN_AND_UP,
    "target": DOWN_AND_UP,
    "domain": DOWN_AND_UP,
    "topic": [*"econom*,people", "Escape"],
    "search": [*"the", "Escape", *"path", "Escape"],
    "documents-order": ["ArrowDown", "ArrowUp"],
    "phrases-order": DOWN_AND_UP,
}
AFTER_PAINT = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
TIME_KEYS = f"""addEventListener("input", ({{ timeStamp }}) => {{
    window.took = {AFTER_PAINT}.then(() => performance.now() - timeStamp);
}}, true)"""


def pieces(record: Record, words: int) -> Iterator[Record]:
    """A document's whole sentences, about so many words at a time."""
    text, first = record["text"], 0
    for last in record["sentences"]:
        if len(text[first:last].split()) < 0.9 * words:
            continue
        found = {
            name: [moved(each, -first) for each in record[name] if lies_in(each, first, last)]
            for name in ("metaphors", "phrases", "idioms", "mwes")
        }
        forms = text[first:last].lower().split()
        sentences = [at - first for at in record["sentences"] if first <= at < last]
        own = {"text": text[first:last], "sentences": sentences, "lemmas": Counter(forms)}
        yield with_findings(record | own | {"counts": {"words": len(forms)}}, **found)
        first = last


def lies_in(finding: Finding, first: int, last: int) -> bool:
    offsets = [at for run in finding.get("ranges", ()) for at in run]
    offsets += filter(None, map(finding.get, ("start", "end", "target_start", "target_end")))
    return first <= min(offsets) and max(offsets) <= last


def moved(finding: Finding, shift: int) -> Finding:
    names = ("start", "end", "target_start", "target_end")
    new = {name: finding[name] + shift for name in names if finding.get(name) is not None}
    if "ranges" in finding:
        new["ranges"] = [[at + shift for at in run] for run in finding["ranges"]]
    return finding | new


def write(saved: Path, path: Path, words: int, count: int) -> None:
    short = (piece for record in read_records(saved) for piece in pieces(record, words // count))
    with tempfile.TemporaryDirectory() as folder:
        big = Path(folder) / "big.jsonl"
        with big.open("w", encoding="utf-8") as file:
            for n, record in enumerate(islice(cycle(short), count)):
                columns = {"party": f"party {n % 6}", "year": f"{1975 + n % 49}"}
                print(json.dumps(record | {"source": f"t.csv#{n}", "columns": columns}), file=file)
        start = time.process_time()
        annotate(big, path, group_by="party")
        print(f"Written from saved findings in {time.process_time() - start:.1f} s of CPU.")


def time_keys(page: Page) -> None:
    """From a key to the next paint; and the page's CPU time, which other work disturbs less."""
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(1000 * each["value"] for each in metrics if each["name"] == "TaskDuration")

    page.evaluate(TIME_KEYS)
    print("\n| Control | Median ms | Slowest ms | Median CPU ms |\n|---|---|---|---|")
    for control, keys in KEYS.items():
        if page.is_hidden(f"#{control}"):
            continue
        page.focus(f"#{control}")
        times, cpu = [], []
        for key in keys:
            before = busy()
            page.keyboard.press(key)
            times.append(page.evaluate("took"))
            cpu.append(busy() - before)
        figures = statistics.median(times), max(times), statistics.median(cpu)
        print(f"| {control} | {' | '.join(f'{each:.0f}' for each in figures)} |")


def time_page(path: Path, state: str) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(f"{path.resolve().as_uri()}#{state}", timeout=0)
        opened = page.evaluate(f"{AFTER_PAINT}.then(() => performance.now())")
        print(f"{path.stat().st_size / 1e6:.1f} MB open in {opened / 1000:.2f} s.")
        print(page.text_content("#totals"))
        time_keys(page)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("saved", type=Path, help="JSONL that annotate wrote")
    parser.add_argument("report", type=Path, help="written if it is not there, and else reused")
    parser.add_argument("--words", type=int, default=1_000_000)
    parser.add_argument("--documents", type=int, default=5_000)
    parser.add_argument("--state", default="", help="what follows # in the report's address")
    arguments = parser.parse_args()
    if not arguments.report.exists():
        write(arguments.saved, arguments.report, arguments.words, arguments.documents)
    time_page(arguments.report, arguments.state)


if __name__ == "__main__":
    main()
