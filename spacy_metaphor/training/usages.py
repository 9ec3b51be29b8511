"""Encoding the basic usages beforehand, with the encoder that will read the texts."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import spacy
from spacy.tokens import Doc
from spacy.util import minibatch

from ..encoding.pieces import PieceTokenizer
from ..errors import InputError
from ..features.usages import UsageTable, piece_keys
from ..lexicons.lemmas import inflections
from ..lexicons.senses import Sense
from ..progress import progress_bar
from ..runtime.bundle import Bundle
from ..runtime.encoder import encoding_pass


def encode_usages(bundle: Bundle, senses: Iterable[Sense]) -> UsageTable:
    """h_b is the word's vector in the first of its examples that holds it. POS terms are 0."""
    if "word_class" not in bundle.schema:
        raise InputError('MisNet\'s head needs an encoder with the output "word_class".')
    tags, nlp = bundle.schema["word_class"].labels, spacy.blank(bundle.schema.language)
    forms_of = inflections(bundle.schema.language)
    chosen: dict[tuple[str, str], tuple[Doc, int]] = {}
    for lemma, pos, example, _ in senses:
        if (lemma, pos) not in chosen and pos in tags:
            forms, doc = {lemma, *forms_of.get((lemma, pos), ())}, nlp.make_doc(example)
            for token in [token for token in doc if token.lower_ in forms][:1]:
                chosen[lemma, pos] = doc, token.i

    h_b = [np.zeros((len(tags), bundle.settings["width"]), dtype=np.float32)]
    for batch in progress_bar("Encoding usages", "batches", list(minibatch(chosen.values(), 500))):
        docs, places = zip(*batch, strict=True)
        with encoding_pass(bundle, docs, threads=None) as encoded:
            h_b.append(encoded.wait().vectors.take(encoded.tokens.starts[:-1] + places))
    usages = [""] * len(tags) + [doc.text for doc, _ in chosen.values()]
    keys = form_keys(bundle.tokenizer, tags, list(chosen), forms_of)
    entry_tags = [*range(len(tags)), *(tags.index(pos) for _, pos in chosen)]
    return UsageTable.build(tags, keys, entry_tags, usages, np.concatenate(h_b))


def form_keys(
    tokenizer: PieceTokenizer,
    tags: Sequence[str],
    words: Sequence[tuple[str, str]],
    forms_of: Mapping[tuple[str, str], Sequence[str]],
) -> dict[int, int]:
    """From each form of each (lemma, tag) to its entry. The first entries are the tags' own."""
    keys = {}
    for entry, (lemma, tag) in enumerate(words, start=len(tags)):
        for form in (lemma, *forms_of.get((lemma, tag), ())):
            for pieces in {tokenizer.pieces(form), tokenizer.pieces(form.capitalize())} - {()}:
                key = (int(piece_keys(np.array(pieces)).sum()) + tags.index(tag)) % 2**64
                # A dictionary form is itself before it is a form of another word.
                if form == lemma or key not in keys:
                    keys[key] = entry
    return keys
