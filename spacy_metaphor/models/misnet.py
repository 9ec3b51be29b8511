"""MisNet (Zhang and Liu 2022, "Metaphor Detection via Linguistics Enhanced Siamese Network")."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from spacy.tokens import Doc
from thinc.api import Model, NumpyOps, Optimizer
from thinc.types import Floats2d
from torch import Tensor, nn

from ..encoding.tokens import split_by_doc
from ..errors import InputError
from ..features.usages import Evidence
from ..lexicons.senses import Sense
from ..lexicons.usages import Lexicon, read_senses
from .linear import Inputs
from .misnet_inputs import GLOBAL, Batch, MisNetInputs, RightInput, Side
from .settings import MisNetSettings, Readout
from .shim import Blueprint, TorchShim, torch_shim
from .transformer import Transformer, pool_tokens

# How many entries' h_b and h_POS are kept between predictions.
_CACHE_SIZE = 2**15


def read_out(u: Tensor, v: Tensor, parts: Sequence[Readout]) -> list[Tensor]:
    """The vectors in the bracket of equations 7 and 8."""
    options = {"u;v": (u, v), "|u-v|": ((u - v).abs(),), "u*v": (u * v,)}
    return [vector for part in parts for vector in options[part]]


def _weigh(weights: Tensor, layer: nn.Linear, bracket: list[Tensor]) -> Tensor:
    """Equation 9's term for h_MIP or h_SPV, `layer(cat(bracket)) @ weights`, in the cheap order."""
    # As columns, for which ONNX Runtime has a far quicker product than for plain vectors.
    parts = (weights @ layer.weight).view(len(bracket), -1, 1)
    return sum((vector @ parts[i] for i, vector in enumerate(bracket)), weights @ layer.bias)[:, 0]


class MisNetHead(nn.Module):
    """Equations 7 to 9. A softmax over two classes is a sigmoid of one logit, which this gives.

    No non-linearity lies between equations 7 and 8 and equation 9. So the logit splits exactly into
    terms, and a `hidden` width of 1 for h_MIP and h_SPV can give all that the paper's `width` can.
    """

    def __init__(self, width: int, settings: MisNetSettings, hidden: int | None = None) -> None:
        super().__init__()
        self.readout, hidden = settings.readout, hidden or width
        read_width = width * (len(settings.readout) + settings.readout.count("u;v"))
        self.mip = nn.Linear(read_width, hidden) if settings.mip else None
        self.spv = nn.Linear(read_width, hidden) if settings.spv else None
        self._widths = [hidden * used for used in (settings.mip, settings.spv, settings.pos)]
        self.output = nn.Linear(sum(self._widths), 1)
        self.dropout = nn.Dropout(settings.dropout)

    def forward(self, h_t: Tensor, h_c: Tensor, h_b: Tensor, h_pos: Tensor | None = None) -> Tensor:
        """The logit's four terms, a column each: MIP, SPV, POS and the bias."""
        h_t, h_c, h_b = map(self.dropout, (h_t, h_c, h_b))
        nothing = torch.zeros_like(h_t[:, 0])
        for_mip, for_spv, _ = self.output.weight[0].split(self._widths)
        mip = _weigh(for_mip, self.mip, read_out(h_t, h_b, self.readout)) if self.mip else nothing
        spv = _weigh(for_spv, self.spv, read_out(h_c, h_t, self.readout)) if self.spv else nothing
        pos = nothing if h_pos is None else self.pos_term(self.dropout(h_pos))
        return torch.stack([mip, spv, pos, nothing + self.output.bias], dim=1)

    def pos_term(self, h_pos: Tensor) -> Tensor:
        weights = self.output.weight[0].split(self._widths)[2]
        return h_pos[:, : len(weights)] @ weights


class MisNet(nn.Module):
    """One encoder reads both sides (equations 3 and 4). The blueprint also holds the lexicon."""

    def __init__(self, blueprint: Blueprint, *, settings: MisNetSettings) -> None:
        super().__init__()
        self.transformer = Transformer(blueprint["encoder"], frozen=settings.frozen_layers)
        self.blueprint = blueprint | {"encoder": self.transformer.blueprint}
        self.settings = settings
        lexicon = Lexicon(Sense(*sense) for sense in blueprint["senses"])
        self.inputs = MisNetInputs(self.transformer.tokenizer, lexicon, settings)
        width = self.transformer.width
        self.head = MisNetHead(width, settings)
        # GLOBAL stays at zero, so text with no other feature reads as in pretraining.
        self.features = nn.Embedding(4, width, padding_idx=GLOBAL)
        self.features.weight.data *= 0.02
        self.cache: dict[RightInput, Tensor] = {}

    def forward(self, batches: Iterable[Batch], length: int) -> Tensor:
        """The logit's terms for each of `length` tokens; zeros for those that are no target."""
        device = self.features.weight.device
        terms = torch.zeros(length, 4, device=device)
        for batch in batches:
            places = np.stack([batch.tokens, batch.h_t, batch.h_c, batch.entry])
            tokens, h_t, h_c, entry = torch.from_numpy(places).to(device)
            left, right = self._read_both(batch) if self.training else self._read_cached(batch)
            h_b, h_pos = right.index_select(0, entry).unbind(1)
            h_t, h_c = left.index_select(0, h_t), left.index_select(0, h_c)
            if self.settings.usage_table:
                # A word with no usage stands for itself, and so shows no contrast.
                listed = torch.tensor([bool(each.usage) for each in batch.entries], device=device)
                h_b = h_b.where(listed[entry, None], h_t)
            # Half precision would round the logits coarsely.
            with torch.autocast(device.type, enabled=False):
                found = self.head(h_t, h_c, h_b, h_pos)
            terms.index_copy_(0, tokens, found)
        return terms

    def read_right(self, entries: Sequence[RightInput]) -> Tensor:
        """Each entry's h_b and h_POS, as [entry, 2, width]."""
        return self._encode(self.inputs.right_side(entries))[0].unflatten(0, (-1, 2))

    def _read_both(self, batch: Batch) -> tuple[Tensor, Tensor]:
        left, right = self._encode(batch.left, self.inputs.right_side(batch.entries))
        return left, right.unflatten(0, (-1, 2))

    def _read_cached(self, batch: Batch) -> tuple[Tensor, Tensor]:
        if len(self.cache) > _CACHE_SIZE:
            self.cache.clear()
        if new := [entry for entry in batch.entries if entry not in self.cache]:
            self.cache.update(zip(new, self.read_right(new), strict=True))
        (left,) = self._encode(batch.left)
        return left, torch.stack([self.cache[entry] for entry in batch.entries])

    def _encode(self, *sides: Side) -> list[Tensor]:
        """One pass over all the sides, then the means of equations 5 and 6."""
        features = None
        if self.settings.feature_embeddings:
            ids = torch.from_numpy(np.concatenate([side.features for side in sides]))
            features = self.features(ids.to(self.features.weight.device))
        sequences = [sequence for side in sides for sequence in side.encoding.windows]
        states = self.transformer(sequences, features, self.settings.layers)
        parts = states.split([len(side.features) for side in sides])
        return [
            pool_tokens(part, side.encoding, side.size)
            for part, side in zip(parts, sides, strict=True)
        ]


class MisNetShim(TorchShim):
    def finish_update(self, optimizer: Optimizer) -> None:
        super().finish_update(optimizer)
        self.module.cache.clear()


def misnet_layer(
    pretrained: str, lexicon: str | None, settings: MisNetSettings, *, head_rate: float
) -> Model:
    return Model(
        "misnet",
        _forward,
        init=partial(_initialize, pretrained, lexicon, settings),
        shims=[MisNetShim(partial(MisNet, settings=settings), head_rate=head_rate)],
        attrs={"explain": _explain},
        # With so few columns, spaCy's work on each Doc is quicker off the GPU.
        ops=NumpyOps(),
    )


def _initialize(
    pretrained: str,
    lexicon: str | None,
    settings: MisNetSettings,
    model: Model,
    X: object = None,
    Y: object = None,
) -> None:
    senses = []
    if settings.basic_usage:
        if lexicon is None:
            raise InputError(
                "MisNet needs a `lexicon` file, which `spacy-metaphor lexicon` writes, "
                "or else `basic_usage = false`."
            )
        senses = read_senses(Path(lexicon))
    torch_shim(model).create({"encoder": {"pretrained": pretrained}, "senses": senses})


def _terms(model: Model, inputs: Inputs, is_train: bool) -> tuple[Floats2d, Callable]:
    shim = torch_shim(model)
    batches = shim.module.inputs.batches(*inputs, is_train=is_train)
    return shim.run(model.ops, batches, sum(map(len, inputs[0])), is_train=is_train)


def _forward(model: Model, inputs: Inputs, is_train: bool) -> tuple[list[Floats2d], Callable]:
    terms, backprop_terms = _terms(model, inputs, is_train)

    def backprop(gradients: list[Floats2d]) -> list[Doc]:
        backprop_terms(model.ops.xp.concatenate(gradients).repeat(terms.shape[1], axis=1))
        return []

    return split_by_doc(terms.sum(axis=1, keepdims=True), inputs[0]), backprop


def _explain(model: Model, doc: Doc, i: int) -> Evidence:
    """One word's MIP, SPV, POS and bias terms, and the basic usage that was read for it."""
    shim = torch_shim(model)
    batches = list(shim.module.inputs.batches([doc], [np.arange(len(doc)) == i], is_train=False))
    terms, _ = shim.run(model.ops, batches, len(doc), is_train=False)
    return Evidence(terms[i].tolist(), batches[0].entries[0].usage if batches else "")
