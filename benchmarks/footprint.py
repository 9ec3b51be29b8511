"""Start-up time and memory, each in a fresh process.

    python benchmarks/footprint.py

Run it in an install with no extras: where torch is present, spaCy imports it.
"""

import statistics
import subprocess
import sys
import time

import texts

BLANK = 'import spacy; nlp = spacy.blank("en")'
LOAD = f'{BLANK}; nlp.add_pipe("mwe_tagger"); nlp.add_pipe("metaphor_detector")'
# ru_maxrss would start from this process's own peak.
PEAK = 'print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])'
STREAM = """
posts = sys.stdin.read().splitlines()
for lap in range(10):
    with nlp.memory_zone():
        for doc in nlp.pipe(f"{post} id{lap}x{i}" for i, post in enumerate(posts)):
            pass
    if lap in (1, 9):
        """


def run(code: str, text: str = "") -> str:
    command = [sys.executable, "-X", "utf8", "-c", f"import sys; {code}"]
    return subprocess.check_output(command, input=text, encoding="utf-8")


def seconds(code: str) -> float:
    times = []
    for _ in range(7):
        start = time.perf_counter()
        run(code)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def megabytes(code: str, text: str) -> str:
    return " then ".join(f"{int(peak) / 1024:.0f} MB" for peak in run(code, text).split())


def main() -> None:
    blank, first = seconds(BLANK), seconds(f'{LOAD}; nlp("Complaints flooded the office.")')
    print(f"spacy.blank: {blank:.2f} s. First sentence: {first:.2f} s ({first / blank:.2f} times).")
    book = megabytes(f"{LOAD}; nlp(sys.stdin.read()); {PEAK}", texts.book(100_000))
    print(f"Peak memory on one document of 100,000 words: {book}.")
    stream = megabytes(f"{LOAD}{STREAM}{PEAK}", "\n".join(texts.posts(1_000)))
    print(f"Peak memory after 2,000 and 10,000 posts, each with a new word: {stream}.")


if __name__ == "__main__":
    main()
