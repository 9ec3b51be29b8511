"""A corpus small enough to learn in seconds, and pipelines built on it."""

import spacy
import srsly
from spacy.training import Example
from spacy.training.initialize import init_nlp
from spacy.util import load_config

from spacy_metaphor.components import gold
from spacy_metaphor.configs import find_config
from spacy_metaphor.corpora.docbin import write_docs

# Each sentence's metaphors, and its MWE.
SENTENCES = {
    "Rumours flooded the town.": (["flooded"], []),
    "The river flooded the barn.": ([], []),
    "They called the fair off, and joy drained away.": (["drained"], ["called", "off"]),
    "She drained the pasta.": ([], []),
    "Debt swallowed his wages, so he gave up.": (["swallowed"], ["gave", "up"]),
    "He swallowed a seed.": ([], []),
}
USAGES = [
    ("flood", "VERB", "The river flooded the barn."),
    ("flood", "VERB", "Rain flooded our cellar"),
    ("drain", "VERB", "Please drain this tank"),
    ("town", "NOUN", "We walked into town"),
]


def references(vocab=None):
    nlp = spacy.blank("en", vocab=vocab or True)
    docs = list(nlp.pipe(SENTENCES))
    for doc, (metaphors, mwe) in zip(docs, SENTENCES.values(), strict=True):
        gold.set_metaphors(doc, {t.i: t.text in metaphors for t in doc if t.is_alpha})
        gold.set_mwes(doc, [([t.i for t in doc if t.text in mwe], "VPC.full")] if mwe else [])
    return docs


def make_examples(nlp):
    return [Example(nlp.make_doc(doc.text), doc) for doc in references(nlp.vocab)]


def write_corpus(folder):
    write_docs(folder / "gold.spacy", references())
    keys = ("lemma", "pos", "example")
    srsly.write_jsonl(folder / "lexicon.jsonl", [dict(zip(keys, u, strict=True)) for u in USAGES])
    return folder


def small_settings(name, corpus, encoder):
    """Overrides that fit one of the project's configs to a few large steps."""
    config = load_config(find_config(name))
    paths = {
        key: corpus / "gold.spacy" if key in ("train", "dev") else None for key in config["paths"]
    }
    if "lexicon" in paths:
        paths["lexicon"] = corpus / "lexicon.jsonl"
    settings = {f"paths.{key}": path and str(path) for key, path in paths.items()} | {
        "vars.encoder": str(encoder),
        "training.max_steps": 16,
        "training.eval_frequency": 16,
        "training.optimizer.learn_rate.peak_rate": 0.003,
    }
    if "frozen_layers" in config["vars"]:
        settings |= {"vars.frozen_layers": 0, "vars.head_rate": 3.0}
    for source in config["corpora"]["train"].get("sources", ()):
        settings[f"corpora.train.sources.{source}.path"] = str(corpus / "gold.spacy")
    if "group_statements" in config["corpora"]["train"]:
        settings["corpora.train.group_statements"] = 0
    return settings


def initialize(name, corpus, encoder, **overrides):
    settings = small_settings(name, corpus, encoder) | overrides
    return init_nlp(load_config(find_config(name), overrides=settings))


def scores(doc):
    return [token._.metaphor_score for token in doc]
