"""An exported MisNet, and the default's GCN with its parser, beside RoBERTa-base.

    python benchmarks/architectures.py

It needs `spacy-metaphor convert`. MisNet is misnet-single-pass.cfg untrained, which costs the same.
Its lexicon holds words of VUA, each in its first context, so that WordNet is not needed.
"""

import argparse
import sys
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory

import srsly
import texts
from spacy.language import Language
from spacy.training.initialize import init_nlp
from spacy.util import load_config
from spacy.vocab import Vocab
from speed import sample, time_pipeline, time_roberta

from spacy_metaphor.configs import find_config
from spacy_metaphor.corpora.docbin import read_docs
from spacy_metaphor.corpora.subsets import sample_tokens
from spacy_metaphor.pipelines import load_pipeline
from spacy_metaphor.training.export_papers import export_pipes

VUA = Path("corpus/vua18/train.spacy")
TAGS = ("NOUN", "VERB", "ADJ", "ADV")


def untrained_misnet(docs: list, lexicon: Path) -> Language:
    usages = {
        (token.lemma_, token.pos_): doc[max(0, token.i - 3) : token.i + 4].text
        for doc in reversed(docs)
        for token in doc
        if token.pos_ in TAGS and token.lemma_
    }
    rows = [{"lemma": lemma, "pos": pos, "example": text} for (lemma, pos), text in usages.items()]
    srsly.write_jsonl(lexicon, rows)
    paths = dict.fromkeys(("paths.train", "paths.dev"), "corpus/mohx/fold-0/test.spacy")
    config = load_config(find_config("misnet-single-pass"), paths | {"paths.lexicon": str(lexicon)})
    return init_nlp(config)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--words", type=int, default=20_000, help="in each input")
    words = parser.parse_args().words

    inputs = [sample(texts.posts(words // 4), words), [texts.book(words)]]
    sizes = [sum(len(text.split()) for text in each) for each in inputs]
    print("| System | One sentence, ms | Posts, {:,} words | A book, {:,} words |".format(*sizes))
    print("|---|---|---|---|")
    docs = sample_tokens(read_docs(VUA, Vocab()), 20_000)
    with TemporaryDirectory() as folder, redirect_stdout(sys.stderr):
        misnet = untrained_misnet(docs, Path(folder, "lexicon.jsonl"))
        export_pipes(misnet, sample=docs)
    systems = {
        "An exported MisNet": misnet,
        "The default's GCN, with its parser": load_pipeline("bundled", architecture="gcn"),
    }
    speeds = {name: time_pipeline(name, nlp, inputs, repeats=2) for name, nlp in systems.items()}
    peer = time_roberta(inputs)
    for name, own in speeds.items():
        ratios = " | ".join(f"{a / b:.1f}" for a, b in zip(own, peer, strict=True))
        print(f"| {name}, times the peer | | {ratios} |")


if __name__ == "__main__":
    main()
