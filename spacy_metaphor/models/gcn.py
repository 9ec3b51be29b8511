"""The MWE-aware GCN (Rohanian et al. 2020, "Verbal Multiword Expressions for Identification of
Metaphor")."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import torch
from thinc.api import Model, torch2xp, xp2torch
from thinc.types import Floats2d
from torch import Tensor, nn

from ..encoding.tokens import split_by_doc
from ..errors import InputError
from ..features.graphs import Graphs, build_graphs
from .linear import Inputs, Tok2Vec, initialize_tok2vec, run_tok2vec
from .settings import Branch, GCNSettings
from .shim import Blueprint, TorchShim, torch_shim


class AttentionGuidedGCN(nn.Module):
    """Equations 1 to 3: a stack of graph convolutions for each attention head."""

    def __init__(self, width: int, branch: Branch, settings: GCNSettings) -> None:
        super().__init__()
        if branch.heads < 1 or width % branch.heads:
            raise InputError(f"{branch.heads} GCN heads don't divide the encoder's width, {width}.")
        self.heads, self.alpha, self.residual = branch.heads, branch.alpha, settings.residual
        self.query = nn.Linear(width, width)
        self.key = nn.Linear(width, width)
        # W and b of equation 1, for each layer and head.
        bound = width**-0.5
        shape = (settings.layers, branch.heads)
        self.weights = nn.Parameter(torch.empty(*shape, width, width).uniform_(-bound, bound))
        self.biases = nn.Parameter(torch.zeros(*shape, 1, width))
        self.combine = nn.Linear(branch.heads * width, width)
        self.dropout = nn.Dropout(settings.layer_dropout)

    def guided_adjacency(self, x: Tensor, adjacency: Tensor, padding: Tensor | None) -> Tensor:
        """Ã of equation 3, as [head, sentence, word, word]."""
        queries, keys = (
            project(x).reshape(*x.shape[:2], self.heads, -1).permute(2, 0, 1, 3)
            for project in (self.query, self.key)
        )
        scores = queries @ keys.transpose(2, 3) / (self.key.in_features / self.heads) ** 0.5
        if padding is not None:
            scores = scores.masked_fill(padding[:, None], -torch.inf)
        return self.alpha * scores.softmax(dim=-1) + (1 - self.alpha) * adjacency.to(x.dtype)

    def forward(
        self, x: Tensor, adjacency: Tensor, padding: Tensor | None, targets: Tensor | None
    ) -> Tensor:
        """One vector a target, from `x` as [sentence, word, width]."""
        guided = self.guided_adjacency(x, adjacency, padding)
        states = x.expand(self.heads, *x.shape)
        for weight, bias in zip(self.weights, self.biases, strict=True):
            convolved = torch.baddbmm(bias, (guided @ states).flatten(1, 2), weight).relu()
            mixed = self.residual * states + (1 - self.residual) * convolved.view(states.shape)
            states = self.dropout(mixed)
        chosen = states.flatten(1, 2)
        chosen = chosen if targets is None else chosen.index_select(1, targets)
        return self.combine(chosen.transpose(0, 1).flatten(1))


class GCNHead(nn.Module):
    """Equation 4, then the classifier."""

    def __init__(self, blueprint: Blueprint, *, settings: GCNSettings) -> None:
        super().__init__()
        self.blueprint = blueprint
        width = blueprint["width"]
        self.branches = nn.ModuleList(
            AttentionGuidedGCN(width, branch, settings)
            for branch in (settings.dependency, settings.mwe)
            if branch
        )
        self.hidden = nn.Linear(len(self.branches) * width, settings.hidden_width)
        self.dropout = nn.Dropout(settings.dropout)
        self.output = nn.Linear(settings.hidden_width, 1)

    def forward(self, vectors: Tensor, groups: Iterable[Graphs]) -> Tensor:
        """A logit for each row of `vectors`; zero for those that are no target."""
        logits = vectors.new_zeros(len(vectors), 1)
        for group in groups:
            tokens, adjacency, targets = (torch.from_numpy(a).to(vectors.device) for a in group)
            x = nn.functional.embedding(tokens.clamp(min=0), vectors)
            logits.index_copy_(
                0, tokens.take(targets), self.score(x, adjacency, tokens < 0, targets)
            )
        return logits

    def score(
        self,
        x: Tensor,
        adjacency: Tensor,
        padding: Tensor | None = None,
        targets: Tensor | None = None,
    ) -> Tensor:
        """One group's logits. By default, it has no padding and every word is a target."""
        outputs = [gcn(x, adjacency[i], padding, targets) for i, gcn in enumerate(self.branches)]
        hidden = self.dropout(self.hidden(torch.cat(outputs, dim=1))).float()
        # Half precision would round the logits coarsely.
        with torch.autocast(x.device.type, enabled=False):
            return self.output(hidden)


def gcn_layer(tok2vec: Tok2Vec, settings: GCNSettings, *, head_rate: float) -> Model:
    return Model(
        "gcn",
        partial(_forward, settings.mwe is not None),
        init=_initialize,
        layers=[tok2vec],
        refs={"tok2vec": tok2vec},
        shims=[TorchShim(partial(GCNHead, settings=settings), head_rate=head_rate)],
    )


def _initialize(model: Model, X: Inputs, Y: object = None) -> None:
    shim = torch_shim(model)
    shim.create({"width": initialize_tok2vec(model.layers[0], X[0])})


def _forward(mwes: bool, model: Model, inputs: Inputs, is_train: bool) -> tuple[list, Callable]:
    shim = torch_shim(model)
    device, ops = shim.device, model.ops
    docs, masks = inputs
    # More groups with less padding suit a CPU.
    fill = 0.75 if device.type == "cpu" and not is_train else 0
    groups = list(build_graphs(docs, masks, mwes=mwes, least_fill=fill))
    rows, backprop_rows = run_tok2vec(model.layers[0], docs, is_train)
    vectors = xp2torch(rows, device=device).requires_grad_(is_train)
    logits, backprop_logits = shim.run(ops, vectors, groups, is_train=is_train)

    def backprop(gradients: list[Floats2d]) -> Any:
        backprop_logits(ops.xp.concatenate(gradients))
        # With no target in the batch there is no gradient, but a shared encoder waits for one.
        gradient = torch.zeros_like(vectors) if vectors.grad is None else vectors.grad
        return backprop_rows(torch2xp(gradient, ops=model.layers[0].ops))

    return split_by_doc(logits, docs), backprop
