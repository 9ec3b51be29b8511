"""How often the 95% intervals of `spacy-metaphor check` cover the true density.

    python benchmarks/interval_coverage.py corpus/vua18/test.spacy

The corpus's gold labels stand in for the user's, and its genres are the groups. The population is
the words that have a gold label.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np

from spacy_metaphor.analysis import Document
from spacy_metaphor.analysis.annotator import Annotator
from spacy_metaphor.analysis.estimates import SampledGroup, Stratum, estimate
from spacy_metaphor.analysis.records import Finding, Record
from spacy_metaphor.analysis.records.to_docs import every_word
from spacy_metaphor.analysis.sampling import ALL, Sampler
from spacy_metaphor.components import gold
from spacy_metaphor.corpora.docbin import read_docs

Labels = dict[tuple[str, int], bool]  # By source and offset.
Scored = tuple[Record, list[tuple[Finding, bool]]]  # With its labelled words, flagged or not.


def score(corpus: Path) -> tuple[list[Scored], Labels]:
    annotator = Annotator()
    documents, gold_by_character = [], {}
    for number, doc in enumerate(read_docs(corpus, annotator.nlp.vocab)):
        documents.append(Document(str(number), doc.text, {"genre": doc.user_data["genre"]}))
        values = gold_by_character[str(number)] = np.full(len(doc.text), np.nan)
        for token, label in zip(doc, gold.get_metaphors(doc), strict=True):
            values[token.idx : token.idx + len(token)] = label
    passages, labels = [], {}
    for record in annotator.records(documents, keep_docs=True):
        source, words = record["source"], []
        for word, is_flagged in every_word(record, annotator.provenance):
            label = np.fmax.reduce(gold_by_character[source][word["start"] : word["end"]])
            if not np.isnan(label):
                labels[source, word["start"]] = bool(label)
                words.append((word, is_flagged))
        passages.append((record | {"scored": None}, words))
    return passages, labels


def draw(
    passages: list[Scored], labels: Labels, size: int, seed: int
) -> dict[str, list[SampledGroup]]:
    sampler = Sampler(size, seed, "genre")
    for record, words in passages:
        sampler.add(record, words)

    def stratum(key: tuple[str, bool]) -> Stratum:
        found = [labels[item.source, item.start] for item in sampler.drawn[key]]
        return Stratum(sampler.sizes[key], len(found), sum(found))

    groups = {
        genre: SampledGroup(words, stratum((genre, True)), stratum((genre, False)))
        for genre, words in sorted(sampler.words.items())
    }
    return {genre: [group] for genre, group in groups.items()} | {ALL: list(groups.values())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--size", type=int, default=100, help="as for `spacy-metaphor sample`")
    parser.add_argument("--samples", type=int, default=300)
    arguments = parser.parse_args()

    passages, labels = score(arguments.corpus)
    everything = draw(passages, labels, len(labels), seed=0)
    intervals = defaultdict(list)
    for seed in range(arguments.samples):
        for name, groups in draw(passages, labels, arguments.size, seed).items():
            intervals[name].append(estimate(groups).density)

    print("| Genre | True density | Model's | Mean corrected | Mean interval width | Coverage |")
    print("|---|---|---|---|---|---|")
    for name, groups in everything.items():
        truth = estimate(groups)
        value, low, high = np.array(intervals[name]).T
        covered = (low <= truth.density.value) & (truth.density.value <= high)
        cells = truth.density.value, truth.model_density, value.mean(), (high - low).mean()
        print(f"| {name} | {' | '.join(f'{x:.1%}' for x in (*cells, covered.mean()))} |")


if __name__ == "__main__":
    main()
