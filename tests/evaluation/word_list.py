"""Real pipes round a model that looks words up, so that every score is known beforehand."""

import numpy as np
import spacy
from thinc.api import Model

from spacy_metaphor.encoding.mwe_tags import TAG_COUNT, encode_tags
from spacy_metaphor.schema import Schema


@spacy.registry.architectures("tests.WordList.v1")
def build_word_list(words: dict[str, list[float]], default: list[float]):
    def forward(model, inputs, is_train):
        rows = ([words.get(token.text, default) for token in doc] for doc in inputs[0])
        return [np.array(doc, dtype=np.float32).reshape(-1, len(default)) for doc in rows], None

    outputs = {1: ["metaphor"], 2: ["metaphor", "novelty"], TAG_COUNT: ["mwe"]}[len(default)]
    return Model("word list", forward, attrs={"schema": Schema.of(outputs).to_dict()})


def word_list_pipeline(scores=None, mwes=(), **settings):
    """scores: word -> (probability,) or (probability, novelty). mwes: (words, category)."""
    nlp = spacy.blank("en")

    def add(name, words, default, **settings):
        model = {"@architectures": "tests.WordList.v1", "words": words, "default": default}
        nlp.add_pipe(name, config={"model": model, **settings})

    if mwes:
        rows = (10.0 * np.eye(TAG_COUNT)).tolist()
        tags = {}
        for words, category in mwes:
            own = encode_tags(len(words), [(range(len(words)), category)])
            tags |= {word: rows[tag] for word, tag in zip(words, own, strict=True)}
        add("mwe_tagger", tags, rows[encode_tags(1, [])[0]])
    if scores:
        logits = {word: [float(np.log(p / (1 - p))), *rest] for word, (p, *rest) in scores.items()}
        width = len(next(iter(logits.values())))
        add("metaphor_detector", logits, [-20.0, 0.0][:width], **settings)
    return nlp
