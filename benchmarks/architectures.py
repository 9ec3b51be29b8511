"""Each config's whole pipeline beside RoBERTa-base, on that encoder and on the bundled one.

    python benchmarks/architectures.py corpus/lexicon-full.jsonl

The heads are untrained, which costs the same. MisNet starts each input with an empty cache.
"""

import argparse
import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from itertools import accumulate
from pathlib import Path

import texts
from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy_metaphor.training.presets import BUNDLED, load_with_presets
from speed import PEER, latency, piped, print_row, time_roberta, words_a_second

CONFIGS = Path(__file__).parents[1] / "configs"
RUNS = [
    *((name, BUNDLED) for name in ("bert", "mwe-gcn", "misnet-single-pass", "misnet")),
    *((name, PEER) for name in ("bert", "mwe-gcn", "misnet-single-pass")),
]


def build(name: str, encoder: str, lexicon: str) -> Language:
    paths = dict.fromkeys(("paths.train", "paths.dev"), "corpus/mohx/fold-0/test.spacy")
    overrides = paths | {"vars.encoder": encoder, "paths.lexicon": lexicon}
    with redirect_stdout(sys.stderr):
        return init_nlp(load_with_presets(CONFIGS / f"{name}.cfg", (), overrides))


def speeds(nlp: Language, inputs: list[list[str]]) -> Iterator[float]:
    for each in inputs:
        for shim in nlp.get_pipe("metaphor_detector").model.shims:
            getattr(shim.module, "cache", {}).clear()
        yield words_a_second(piped(nlp), each)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("lexicon")
    parser.add_argument("--words", type=int, default=20_000, help="at least, in each input")
    arguments = parser.parse_args()

    posts = texts.posts(arguments.words // 4)
    totals = accumulate((len(post.split()) for post in posts), initial=0)
    posts = [post for post, before in zip(posts, totals, strict=False) if before < arguments.words]
    inputs = [posts, [texts.book(arguments.words)]]
    sizes = [sum(len(text.split()) for text in each) for each in inputs]
    print("| System | One sentence, ms | Posts, {:,} words | A book, {:,} words |".format(*sizes))
    time_roberta(inputs, words=2 * max(sizes))
    for name, encoder in RUNS:
        nlp = build(name, encoder, arguments.lexicon)
        print_row(f"{name}, {encoder}", latency(nlp, 10), list(speeds(nlp, inputs)))
        if (name, encoder) == ("misnet-single-pass", BUNDLED):
            for each in inputs:
                piped(nlp)(each)
            warm = [words_a_second(piped(nlp), each) for each in inputs]
            print_row(f"{name}, {encoder}, every word cached", "", warm)


if __name__ == "__main__":
    main()
