"""Whether time stays linear on long runs of marks: ten times the run, at most ten times the time.

    python benchmarks/long_runs.py

"command" is `annotate`, once loaded. "pipes" is both components on a Doc with a token for each
repeat, as spaCy's own tokenizer would make it, though that tokenizer's time is not linear.
"""

import tempfile
import time
from pathlib import Path

from spacy.tokens import Doc

from spacy_metaphor.analysis import Collection, Document, annotate
from spacy_metaphor.pipelines import load_pipeline

RUNS = ["!", "😂", "! ", "<br>"]
SIZES = [2_000, 20_000]


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return time.process_time() - start


def command(run, size):
    post = Document("post", f"Prices soared{run * size} and wages sank.", {})
    with tempfile.TemporaryDirectory() as folder:
        return seconds(annotate, Collection([post]), Path(folder, "out.csv"))


def pipes(nlp, run, size):
    words = ["Prices", "soared", *[run.strip()] * size]
    return seconds(nlp, Doc(nlp.vocab, words, [True] + [run.endswith(" ")] * (size + 1)))


def main():
    nlp = load_pipeline("bundled")
    nlp("Prices soared.")
    command("!", 1)
    print(f"CPU seconds at {SIZES} repeats")
    for run in RUNS:
        whole = [round(command(run, size), 2) for size in SIZES]
        alone = [round(pipes(nlp, run, size), 2) for size in SIZES]
        print(f"{run!r:8} command {whole}  pipes {alone}")


if __name__ == "__main__":
    main()
