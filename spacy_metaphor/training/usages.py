"""Encoding the basic usages beforehand, with the encoder that will read the texts."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import spacy
from spacy.language import Language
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
from ..schema import Floats

Forms = Mapping[tuple[str, str], Sequence[str]]
# Each takes 450 bytes of the bundle.
_MOST_WORDS = 19_000
# What shows a word's class before its definition.
_OPENINGS = {"VERB": "to ", "NOUN": "the "}


def encode_usages(bundle: Bundle, senses: Iterable[Sense]) -> UsageTable:
    """h_b is the word's vector in the first of its usages in which the encoder finds it literal.

    A usage that doesn't hold its word, as a definition may not, is read after it. POS terms are 0.
    """
    if "word_class" not in bundle.schema:
        raise InputError('MisNet\'s head needs an encoder with the output "word_class".')
    tags, nlp = bundle.schema["word_class"].labels, spacy.blank(bundle.schema.language)
    forms_of = inflections(bundle.schema.language)
    chosen: dict[tuple[str, str], tuple[str, Floats]] = {}
    batches = list(minibatch(_worth_a_row(bundle, [s for s in senses if s.pos in tags]), 500))
    for batch in progress_bar("Encoding usages", "batches", batches):
        docs, places = zip(*(_place(nlp, sense, forms_of) for sense in batch), strict=True)
        with encoding_pass(bundle, docs, threads=None) as encoded:
            tokens = encoded.wait().tokens.starts[:-1] + places
        for sense, token in zip(batch, tokens, strict=True):
            if encoded.rows[token, 0] < 0 and sense[:2] not in chosen:
                chosen[sense[:2]] = sense.example, encoded.vectors.take(token)

    nothing = [("", np.zeros(bundle.settings["width"], dtype=np.float32))] * len(tags)
    usages, h_b = zip(*nothing, *chosen.values(), strict=True)
    keys = form_keys(bundle.tokenizer, tags, list(chosen), forms_of)
    entry_tags = [*range(len(tags)), *(tags.index(pos) for _, pos in chosen)]
    return UsageTable.build(tags, keys, entry_tags, usages, np.array(h_b))


def _worth_a_row(bundle: Bundle, senses: list[Sense]) -> list[Sense]:
    """Words that have a source domain come first, and then those of the fewest pieces."""

    def rank(word: tuple[str, str]) -> tuple[bool, int]:
        return not bundle.lists.domains.domains_of(*word), len(bundle.tokenizer.pieces(word[0]))

    kept = set(sorted(dict.fromkeys(sense[:2] for sense in senses), key=rank)[:_MOST_WORDS])
    return [sense for sense in senses if sense[:2] in kept]


def _place(nlp: Language, sense: Sense, forms_of: Forms) -> tuple[Doc, int]:
    forms, doc = {sense.lemma, *forms_of.get(sense[:2], ())}, nlp.make_doc(sense.example)
    for token in doc:
        if token.lower_ in forms:
            return doc, token.i
    opening = _OPENINGS.get(sense.pos, "") if nlp.lang == "en" else ""
    return nlp.make_doc(f"{opening}{sense.lemma}: {sense.example}"), len(opening.split())


def form_keys(
    tokenizer: PieceTokenizer,
    tags: Sequence[str],
    words: Sequence[tuple[str, str]],
    forms_of: Forms,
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
