"""Fitting both papers' heads on a bundle's encoder, which stays as it is.

Each head learns what to add to the linear output's logit, so it starts from what the encoder knows.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from torch import Tensor, nn

from ..components import gold
from ..errors import InputError
from ..features.graphs import build_graphs
from ..features.usages import UsageTable
from ..lexicons.senses import Sense
from ..models.exporting import export_gcn, export_misnet
from ..models.gcn import GCNHead
from ..models.misnet import MisNetHead
from ..models.settings import Branch, GCNSettings, MisNetSettings
from ..models.shim import mixed_precision
from ..progress import progress_bar
from ..runtime.bundle import Bundle
from ..runtime.encoder import EncoderPass, encoding_pass
from ..runtime.heads import misnet_words, read_tags
from ..schema import Floats
from .usages import encode_usages

# A word with a lower linear logit is plainly literal. One in so many of those stands for the rest.
_PLAIN, _PLAIN_ONE_IN = -4.0, 10
_WEIGHT_DECAY = 1e-3
# The paper's settings, but for dropout, which an encoder that can't adapt has less need of.
_GCN = GCNSettings(Branch(2, 0.1), Branch(4, 0.3), 2, 0.8, 256, dropout=0.3, layer_dropout=0.0)
_GCN_RATE, _GCN_BATCH = 2e-4, 800


class _Batch(NamedTuple):
    """`truth` has each token's label or probability, or NaN."""

    docs: list[Doc]
    encoded: EncoderPass
    truth: Floats


def fit_misnet(
    bundle: Bundle, examples: Sequence[Example], senses: Iterable[Sense] | None
) -> Bundle:
    """senses: the basic usages. With None, every word stands for itself, which is the control."""
    table = encode_usages(bundle, senses or ())
    bundle = bundle.changed({"usages.npz": table.to_bytes()})
    # The POS term is one number for each word class, with a usage and without.
    groups = 2 * table.arrays["entry_tags"].astype(np.int64) + (
        np.arange(len(table.pos_terms)) >= len(table.tags)
    )
    read = list(_misnet_inputs(bundle, examples))
    if not any(len(entries) for entries, *_ in read):
        raise InputError("The corpora have no words labelled as metaphors or as literal.")
    columns = zip(*read, strict=True)
    entries, *inputs, linear, truth, weights = (
        torch.from_numpy(np.concatenate(c)) for c in columns
    )
    width, group_of = inputs[0].shape[1], torch.from_numpy(groups)[entries]

    head = MisNetHead(width, MisNetSettings(dropout=0.0), hidden=1)
    h_pos = nn.Parameter(torch.zeros(2 * len(table.tags), 1))
    for parameter in head.parameters():
        nn.init.zeros_(parameter)
    # With equation 9's weights fixed, the fit is a logistic regression.
    nn.init.ones_(head.output.weight.requires_grad_(False))
    free = [each for each in (*head.parameters(), h_pos) if each.requires_grad]
    decayed = [each for each in free if each.numel() > width]
    optimizer = torch.optim.LBFGS(free, max_iter=40, line_search_fn="strong_wolfe")
    blocks = list(
        zip(*(c.split(512) for c in (*inputs, group_of, linear, truth, weights)), strict=True)
    )

    def total_loss() -> Tensor:
        optimizer.zero_grad()
        total = torch.stack([each.square().sum() for each in decayed]).sum() * _WEIGHT_DECAY / 2
        total.backward()
        for h_t, h_c, h_b, group, logits, labels, shares in blocks:
            logits = logits + head(h_t, h_c, h_b, h_pos[group]).sum(dim=1)
            loss = _cross_entropy(logits, labels, shares) / weights.sum()
            loss.backward()
            total = total + loss
        return total.detach()

    optimizer.step(total_loss)
    table = UsageTable(**table.arrays | {"pos_terms": h_pos.detach().numpy()[groups, 0]})
    parts = {"misnet.onnx": export_misnet(head, width), "usages.npz": table.to_bytes()}
    others = {name: each for name, each in bundle.architectures.items() if name != "misnet"}
    return bundle.changed(parts, architectures={"misnet": {"calibration": {}}, **others})


def _misnet_inputs(bundle: Bundle, examples: Sequence[Example]) -> Iterator[list[np.ndarray]]:
    draws = np.random.default_rng(0)
    for docs, encoded, truth in _encoded(bundle, examples, "Reading for MisNet"):
        tags = read_tags(bundle, encoded, docs)
        for part in encoded.parts:
            for words in misnet_words(bundle, encoded, tags, part):
                tokens, inputs = words.tokens, words[1:]
                linear, labels = encoded.rows[tokens, 0], truth[tokens]
                weights = np.where((linear < _PLAIN) & (labels < 0.5), _PLAIN_ONE_IN, 1).astype("f")
                kept = ~np.isnan(labels) & (draws.random(len(tokens)) * weights < 1)
                yield [each[kept] for each in (*inputs, linear, labels, weights)]


def fit_gcn(bundle: Bundle, examples: Sequence[Example], parsing: Language) -> Bundle:
    """parsing: a pipeline with a parser and an mwe_tagger. The head sees each example once."""
    torch.manual_seed(0)
    head = GCNHead({"width": bundle.settings["width"]}, settings=_GCN).train()
    for parameter in head.output.parameters():
        nn.init.zeros_(parameter)
    optimizer = torch.optim.AdamW(head.parameters(), _GCN_RATE, fused=True)
    examples = random.Random(0).sample(list(examples), len(examples))
    left = total = sum(map(len, examples))
    for docs, encoded, truth in _encoded(bundle, examples, "Fitting the GCN", parsing):
        wanted = ~np.isnan(truth) & encoded.tokens.words
        vectors = torch.from_numpy(encoded.vectors.take(slice(None)))
        masks = encoded.tokens.split(wanted)
        groups = list(build_graphs(docs, masks, mwes=True, least_fill=0.6, size=_GCN_BATCH))
        optimizer.param_groups[0]["lr"] = _GCN_RATE * left / total
        for group in random.Random(left).sample(groups, len(groups)):
            own = group.tokens.ravel()[group.targets]
            with mixed_precision(vectors.device, is_train=True):
                logits = head(vectors, [group])[own, 0] + torch.from_numpy(encoded.rows[own, 0])
            (_cross_entropy(logits, torch.from_numpy(truth[own])) / _GCN_BATCH).backward()
            optimizer.step()
            optimizer.zero_grad()
        left -= len(truth)
    architectures = bundle.architectures | {"gcn": {"calibration": {}, "mwes": True}}
    return bundle.changed({"gcn.onnx": export_gcn(head)}, architectures=architectures)


def _cross_entropy(logits: Tensor, truth: Tensor, weights: Tensor | None = None) -> Tensor:
    return nn.functional.binary_cross_entropy_with_logits(logits, truth, weights, reduction="sum")


def _encoded(
    bundle: Bundle, examples: Sequence[Example], step: str, nlp: Language | None = None
) -> Iterator[_Batch]:
    batches = list(minibatch(examples, 64))
    for batch in progress_bar(step, "batches", batches):
        docs = [example.predicted for example in batch]
        docs = list(nlp.pipe(docs)) if nlp else docs
        labels = [gold.to_predicted(each, gold.get_metaphors(each.reference)) for each in batch]
        with encoding_pass(bundle, docs, threads=None) as encoded:
            encoded.wait()
        yield _Batch(docs, encoded, np.concatenate(labels)[:, 0])
