"""What `spacy-metaphor train` gains on TroFi, what it loses on PARSEME, and how long it takes.

    python benchmarks/finetuning.py

It trains on 2,000 sentences and scores on the rest. With --dev it scores on 400 of those 2,000,
left out of training, and on PARSEME's dev set: use that to choose settings.
"""

import argparse
import random
import time
from pathlib import Path

from spacy_metaphor.corpora.docbin import read_docs
from spacy_metaphor.evaluation.performance import format_comparison, score_pipeline
from spacy_metaphor.evaluation.suite import Suite
from spacy_metaphor.pipelines import bundle_of, exported_pipeline, load_pipeline
from spacy_metaphor.training.finetune import finetune


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--dev", action="store_true")
    parser.add_argument("--epochs", type=int, default=4)
    arguments = parser.parse_args()

    before = load_pipeline("bundled")
    docs = read_docs(Path("corpus/trofi/all.spacy"), before.vocab)
    # Copies of a sentence sort together, so none is on both sides.
    docs.sort(key=lambda doc: random.Random(doc.text).random())
    docs, size = (docs[:2000], 1600) if arguments.dev else (docs, 2000)
    training, testing = docs[:size], docs[size:]

    weights = bundle_of(before)
    start = time.perf_counter()
    after = exported_pipeline(finetune(training, weights, epochs=arguments.epochs, seed=0))
    print(f"Trained on {len(training):,} sentences in {time.perf_counter() - start:.0f} s.\n")
    pipelines = {"before": before, "after": after}
    scores = {name: score_pipeline(nlp, testing) for name, nlp in pipelines.items()}
    print(format_comparison(scores), end="\n\n")
    for name, nlp in pipelines.items():
        suite = Suite(nlp, Path("corpus"), "dev" if arguments.dev else "test")
        results = suite.run(["parseme", "vua18"])
        mwes, vua = results["mwes"]["parseme"], results["metaphors"]["vua18"]
        print(
            f"{name}: PARSEME F1 {100 * mwes['f']:.1f}, VUA-18 F1 {100 * vua['all']['f']:.1f}, "
            f"novelty Spearman {vua['novelty']['spearman']:.3f}"
        )


if __name__ == "__main__":
    main()
