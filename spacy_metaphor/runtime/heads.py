"""Running a bundle's heads on the vectors of one pass. `models/` has the networks themselves."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from spacy.attrs import POS
from spacy.parts_of_speech import IDS as POS_IDS
from spacy.tokens import Doc

from ..encoding.pieces import Ints
from ..errors import InputError
from ..features.graphs import Graphs, build_graphs
from ..features.meanings import meaning_inputs
from ..features.usages import Evidence
from ..schema import Floats
from .bundle import Bundle
from .encoder import EncoderPass, thread_map

# So many words' vectors stay in the processor's cache.
_BLOCK = 256
# Each brings up to 80 neighbours with it.
_QUERIES = 48


class MisNetWords(NamedTuple):
    """Some words of a pass: their tokens, their entries in the table, and MisNet's inputs."""

    tokens: Ints
    entries: Ints
    h_t: Floats
    h_c: Floats
    h_b: Floats


def read_tags(bundle: Bundle, done: EncoderPass, docs: Sequence[Doc]) -> Ints:
    """Each token's tag in the table of usages: the model's word class, or else a tagger's."""
    if "word_class" in bundle.schema:
        return bundle.schema.take(done.rows, "word_class").argmax(axis=1)
    if not all(doc.has_annotation("POS") for doc in docs):
        raise InputError(
            "This MisNet needs parts of speech, and this Doc has none. Put the tok2vec, tagger and "
            "attribute_ruler of en_core_web_sm before the detector."
        )
    numbers = np.zeros(max(POS_IDS.values()) + 1, dtype=np.int64)
    numbers[[POS_IDS.get(tag, 0) for tag in bundle.usages.tags]] = range(len(bundle.usages.tags))
    return numbers[np.concatenate([doc.to_array(POS) for doc in docs])]


def misnet_words(
    bundle: Bundle, done: EncoderPass, tags: Ints, part: slice
) -> Iterator[MisNetWords]:
    words = part.start + done.tokens.words[part].nonzero()[0]
    entries = bundle.usages.find(done.keys[words], tags[words])
    for at in range(0, len(words), _BLOCK):
        own, found = words[at : at + _BLOCK], entries[at : at + _BLOCK]
        h_t, h_c = done.vectors.take(own), done.contexts[part.start][done.context_of[own]]
        yield MisNetWords(own, found, h_t, h_c, bundle.usages.basic(found, h_t))


def misnet_terms(bundle: Bundle, words: MisNetWords) -> Floats:
    """The MIP, SPV, POS and bias terms of each word, less the linear output."""
    terms = bundle.module("misnet")(h_t=words.h_t, h_c=words.h_c, h_b=words.h_b)
    terms[:, 2] = bundle.usages.pos_terms[words.entries]
    return terms


def run_misnet(
    bundle: Bundle, done: EncoderPass, docs: Sequence[Doc], threads: int | None
) -> Floats:
    """What MisNet adds to each token's linear logit."""
    logits, tags = np.zeros(len(done.rows), dtype=np.float32), read_tags(bundle, done, docs)
    bundle.module("misnet"), bundle.usages  # Loaded once here, not by each thread.

    def score(part: slice) -> None:
        for words in misnet_words(bundle, done, tags, part):
            logits[words.tokens] = misnet_terms(bundle, words).sum(axis=1)

    with thread_map(threads, min(len(done.parts), len(logits) // _BLOCK)) as spread:
        list(spread(score, done.parts))
    return logits


def explain_misnet(bundle: Bundle, done: EncoderPass, doc: Doc, i: int) -> Evidence | None:
    """The linear output reads h_t, as the bracket of equation 8 does, so it counts as SPV's."""
    tags = read_tags(bundle, done, [doc])
    parts = (part for part in done.parts if part.start <= i < part.stop)
    for words in (each for part in parts for each in misnet_words(bundle, done, tags, part)):
        for at in (words.tokens == i).nonzero()[0]:
            terms = misnet_terms(bundle, words)[at] + [0, done.rows[i, 0], 0, 0]
            usage, h_t, h_b = bundle.usages.usages[words.entries[at]], words.h_t[at], words.h_b[at]
            cosine = float(h_t @ h_b / np.linalg.norm(h_t) / np.linalg.norm(h_b)) if usage else 0
            return Evidence(terms.tolist(), usage, 1 - cosine if usage else None)
    return None


def run_gcn(bundle: Bundle, done: EncoderPass, docs: Sequence[Doc], threads: int | None) -> Floats:
    """What the GCN adds. Sentences share a call only if they need no padding."""
    logits, gcn = np.zeros(len(done.rows), dtype=np.float32), bundle.module("gcn")
    masks, mwes = done.tokens.split(done.tokens.words), bundle.architectures["gcn"]["mwes"]

    def score(group: Graphs) -> None:
        found = gcn(x=done.vectors.take(group.tokens), adjacency=group.adjacency)
        logits[group.tokens.ravel()] = found[:, 0]

    with thread_map(threads, len(logits) // _BLOCK) as spread:
        list(spread(score, build_graphs(docs, masks, mwes=mwes, least_fill=1, size=2 * _BLOCK)))
    return logits


def run_meanings(bundle: Bundle, done: EncoderPass, queries: Ints, threads: int | None) -> Floats:
    """The logits of what the tokens `queries` would mean as images."""
    head, classes = bundle.module("meanings"), bundle.schema.word_classes(done.rows[queries])
    read = partial(meaning_inputs, bundle.lists, done.tokens)
    blocks = [slice(at, at + _QUERIES) for at in range(0, len(queries), _QUERIES)]
    inputs = (read(queries[block], classes[block]) for block in blocks)
    with thread_map(threads, len(blocks)) as spread:
        found = spread(lambda x: head(vectors=done.vectors.take(x.pop("nearby")), **x), inputs)
        return np.concatenate([*found, np.zeros((0, bundle.schema.of_images.width), "f")])


ARCHITECTURES = {"misnet": run_misnet, "gcn": run_gcn}
