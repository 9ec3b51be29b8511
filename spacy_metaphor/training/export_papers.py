"""From a trained single-pass MisNet, GCN or linear head to a pipeline that needs no torch."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product, repeat
from typing import Any

import numpy as np
import torch
from spacy.language import Language
from spacy.parts_of_speech import NAMES as POS_NAMES
from spacy.tokens import Doc
from spacy.util import minibatch
from thinc.api import to_numpy

from ..components.user_list import ListPipe
from ..corpora.subsets import sample_tokens
from ..errors import InputError
from ..features.usages import UsageTable
from ..lexicons.lemmas import inflections, lemma_of
from ..models.exporting import export_gcn, export_misnet
from ..models.misnet import MisNet
from ..models.misnet_inputs import CLASSES, STAND_IN, RightInput, word_class
from ..models.shim import torch_shim
from ..models.student.graph import Weights
from ..models.transformer import pool_tokens
from ..progress import progress_bar
from ..runtime.bundle import Bundle
from ..schema import Schema
from ..words.function_words import FUNCTION_WORDS
from ..words.masks import word_mask
from .export import export_encoder
from .usages import form_keys

# By factory, the components whose annotations no exported head reads, and those that MisNet does.
_UNREAD = ("lemmatizer", "trainable_lemmatizer", "ner", "senter")
_TAGGING = ("tagger", "morphologizer", "attribute_ruler")
_CLOSED_TAGS = ("ADP", "ADV", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")
# Enough to show the range of each layer's inputs, and to learn word classes from.
_RANGE_TOKENS, _CLASS_TOKENS = 10_000, 50_000
_LEAST_AGREEMENT, _LEAST_CHECKED_WORDS = 0.9, 500


def export_pipes(nlp: Language, *, name: str = "", sample: Sequence[Doc] = ()) -> None:
    """Put int8 pipes in the trained ones' places, and drop the components that they don't need.

    sample: typical text. It fixes the int8 scales, and can free MisNet from its tagger.
    """
    trained = [pipe for _, pipe in nlp.pipeline if isinstance(pipe, ListPipe) and not pipe.runtime]
    if not trained:
        raise InputError("The pipeline has no trained metaphor_detector or mwe_tagger to export.")
    unread = list(_UNREAD)
    for pipe in trained:
        kind, schema = pipe.model.name, replace(pipe.reader.schema, language=nlp.lang or "en")
        if kind == "misnet":
            bundle, needless = _misnet(nlp, pipe, schema, name or kind, sample)
        else:
            bundle, needless = _over_encoder(pipe, schema, name or kind, sample)
        unread += needless
        settings = dict(nlp.config.interpolate()["components"][pipe.name])
        factory = settings.pop("factory")
        settings = {key: value for key, value in settings.items() if key not in ("model", "loss")}
        fast: Any = nlp.replace_pipe(pipe.name, factory, config=settings)
        head = next(iter(bundle.architectures), None)
        fast.runtime.bundle = bundle.calibrated(pipe.learnt(), head)
        fast.user_list.rows = pipe.user_list.rows
    for other in reversed(nlp.component_names):
        listeners = getattr(nlp.get_pipe(other), "listening_components", None)
        is_idle = listeners is not None and not set(listeners) & set(nlp.component_names)
        if is_idle or nlp.get_pipe_meta(other).factory in unread:
            nlp.remove_pipe(other)


def _over_encoder(
    pipe: ListPipe, schema: Schema, name: str, sample: Sequence[Doc]
) -> tuple[Bundle, Sequence[str]]:
    """The GCN or the linear head, and the factories that it has no use for."""
    tok2vec, *linear = pipe.model.layers or [pipe.model]
    if pipe.model.name not in ("gcn", "linear") or tok2vec.name != "encoder":
        raise InputError(
            f'The model of "{pipe.name}" can\'t be exported. The GCN and the linear head can, over '
            "spacy_metaphor.Encoder.v1 and no other tok2vec, as mwe-gcn.cfg has it by default."
        )
    encoder, head = torch_shim(tok2vec).module, None
    if linear:
        weight, bias = (to_numpy(linear[0].get_param(each)) for each in "Wb")
        head = {"head.weight": weight, "head.bias": bias}
    # The runtime has no window of 0. One of a single piece also reads each sentence alone.
    window, sample = max(encoder.window, 1), sample_tokens(sample, _RANGE_TOKENS)
    bundle = export_encoder(encoder.transformer, schema, window, name, sample, head)
    if linear:
        return bundle, ()
    gcn = torch_shim(pipe.model).module
    mwes = len(gcn.branches) > 1
    heads = {"gcn": {"calibration": {}, "mwes": mwes}}
    bundle = bundle.changed({"gcn.onnx": export_gcn(gcn)}, architectures=heads)
    return bundle, (*_TAGGING, *["mwe_tagger"] * (not mwes))


def _misnet(
    nlp: Language, pipe: ListPipe, schema: Schema, name: str, sample: Sequence[Doc]
) -> tuple[Bundle, Sequence[str]]:
    misnet: MisNet = torch_shim(pipe.model).module.eval()
    settings, window = misnet.settings, misnet.settings.window
    if window is None:
        raise InputError(
            "MisNet as published reads a sentence again for each word, so it can't be exported. "
            "Use it as it is, or train misnet-single-pass.cfg."
        )
    if settings.layers != (-1,):
        raise InputError(f"Export takes MisNet with layers = [-1], not {[*settings.layers]}.")
    head = None
    if not settings.usage_table:
        print(
            "This MisNet was trained without usage_table, so its export is an approximation: a "
            "word is read as its lemma, and one with no usage as its part of speech. Calibrate "
            "and evaluate it again."
        )
    elif head := _word_class_head(nlp, pipe, misnet, sample_tokens(sample, _CLASS_TOKENS)):
        schema = replace(Schema.of(["metaphor", "word_class"]), language=schema.language)
    sample = sample_tokens(sample, _RANGE_TOKENS)
    bundle = export_encoder(misnet.transformer, schema, max(window, 1), name, sample, head)
    parts = {
        "misnet.onnx": export_misnet(misnet.head, misnet.transformer.width),
        "usages.npz": _usage_table(misnet, schema.language).to_bytes(),
    }
    bundle = bundle.changed(parts, architectures={"misnet": {"calibration": {}}})
    return bundle, ("parser", *(_TAGGING if head else ()))


@torch.no_grad()
def _usage_table(misnet: MisNet, language: str) -> UsageTable:
    """The right side of every word that has a usage, after a stand-in for each tag's others."""
    inputs, is_exact = misnet.inputs, misnet.settings.usage_table
    words, tags = inputs.lexicon.words, CLASSES
    if not is_exact:
        # Such a model read these words alone, and much of its metaphor lies in them.
        tags = tuple(filter(None, POS_NAMES.values()))
        closed = product(sorted(FUNCTION_WORDS) if language == "en" else (), _CLOSED_TAGS)
        words = list(dict.fromkeys([*words, *closed]))
    words = [word for word in words if word[1] in tags and inputs.tokenizer.pieces(word[0])]
    entries = [RightInput(STAND_IN, inputs.shown_tag(tag), "") for tag in tags]
    for word, tag in words:
        entries.append(inputs.right_input(word, lemma_of(word) if tag == "AUX" else word, tag))

    batches = progress_bar("Encoding usages", "batches", list(minibatch(entries, 256)))
    h_b, h_pos = torch.cat(list(map(misnet.read_right, batches))).unbind(1)
    if is_exact:
        h_b[: len(tags)] = 0
    table = UsageTable.build(
        tags,
        form_keys(inputs.tokenizer, tags, words, inflections(language)),
        [*range(len(tags)), *(tags.index(tag) for _, tag in words)],
        [entry.usage for entry in entries],
        h_b.numpy(force=True),
    )
    return UsageTable(**table.arrays | {"pos_terms": misnet.head.pos_term(h_pos).numpy(force=True)})


@torch.no_grad()
def _word_class_head(
    nlp: Language, pipe: ListPipe, misnet: MisNet, sample: Sequence[Doc]
) -> Weights | None:
    """Linear outputs that give the tagger's word classes, if they do so well on unseen words.

    The tagger takes longer than the whole int8 model.
    """
    transformer, vectors, classes = misnet.transformer, [], []
    docs = nlp.pipe((doc.text for doc in sample), disable=[pipe.name])
    for doc in progress_bar("Learning word classes", "texts", docs, total=len(sample)):
        encoding = transformer.tokenizer.encode([doc], repeat(misnet.settings.window or 0))
        pooled = pool_tokens(transformer(encoding.windows), encoding, len(doc)).numpy(force=True)
        words = word_mask(doc).nonzero()[0].tolist()
        vectors.append(pooled[words])
        classes += [CLASSES.index(word_class(doc[i])) for i in words]
    if (held_out := len(classes) // 10) < _LEAST_CHECKED_WORDS:
        return None
    x = np.pad(np.concatenate(vectors), ((0, 0), (0, 1)), constant_values=1)
    # The first output is the linear logit, which stays 0.
    y = np.eye(1 + len(CLASSES), dtype=np.float32)[np.add(classes, 1)]
    seen = x[held_out:].astype(float)
    weights = np.linalg.solve(seen.T @ seen + np.eye(x.shape[1]), seen.T @ y[held_out:]).astype("f")
    agreement = np.mean((x[:held_out] @ weights[:, 1:]).argmax(axis=1) == classes[:held_out])
    is_good = agreement >= _LEAST_AGREEMENT
    print(
        f"The encoder gives the tagger's word class for {agreement:.1%} of held-out words, "
        f"so the tagger {'is left out' if is_good else 'stays'}."
    )
    return {"head.weight": weights[:-1].T, "head.bias": weights[-1]} if is_good else None
