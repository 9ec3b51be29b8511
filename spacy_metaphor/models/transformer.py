"""A BERT- or RoBERTa-style transformer over sequences of any lengths, with next to no padding."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoConfig, AutoModel, AutoTokenizer

from ..encoding.pieces import Encoding, Ints, PieceTokenizer, keep_best_words
from ..errors import InputError
from ..runtime.reader import find_bundle
from .shim import Blueprint
from .student.restore import read_encoder

# How many pieces one pass holds when predicting.
_PASS_SIZE = {"cpu": 2048, "cuda": 32768}
_MIN_ROW = 96


class Transformer(nn.Module):
    """Built from `{"pretrained": name}`, or from the `blueprint` of an earlier one.

    The name is Hugging Face's, a folder's, an exported file's, or "bundled".

    dropout: replaces the pretrained model's rate between layers, and ends that on attention,
        which is slow on a CPU. An exported model has none of its own.
    frozen: how many of the lowest layers don't learn. The embeddings are the first.
    """

    def __init__(
        self, blueprint: Blueprint, *, dropout: float | None = None, frozen: int = 0
    ) -> None:
        super().__init__()
        name = blueprint.get("pretrained")
        if name and Path(name, "config.cfg").is_file():
            raise InputError(
                f"{name} is a spaCy pipeline, not an encoder. For a student's, name the .zip file "
                "that `spacy-metaphor export` writes."
            )
        if frozen < 0:
            raise InputError(f"frozen_layers must be 0 or more, not {frozen}.")
        if name and (bundle := find_bundle(name)):
            blueprint, weights = read_encoder(bundle)
            self.network = _from_blueprint(blueprint, _dropout_rates(dropout or 0.0))
            self.network.load_state_dict(weights)
            blueprint["config"] = self.network.config.to_json_string()
        elif name:
            self.network = AutoModel.from_pretrained(
                name, add_pooling_layer=False, dtype=torch.float32, **_dropout_rates(dropout)
            )
            blueprint = {
                "config": self.network.config.to_json_string(),
                "tokenizer": AutoTokenizer.from_pretrained(name).backend_tokenizer.to_str(),
            }
        else:
            self.network = _from_blueprint(blueprint, _dropout_rates(dropout))
        for layer in [self.network.embeddings, *self.network.encoder.layer][:frozen]:
            layer.requires_grad_(False)
        self.blueprint = blueprint
        self.tokenizer = PieceTokenizer(blueprint["tokenizer"])
        self.width: int = self.network.config.hidden_size
        # RoBERTa counts positions from just after its padding id.
        self.first_position: int = getattr(self.network.embeddings, "padding_idx", -1) + 1

    def train(self, mode: bool = True) -> "Transformer":
        # On a CPU, the fused attention's backward pass takes a third of a whole step.
        plain = mode and self.network.device.type == "cpu"
        self.network.set_attn_implementation("eager" if plain else "sdpa")
        return super().train(mode)

    def forward(
        self,
        sequences: Sequence[Ints],
        features: Tensor | None = None,
        layers: Sequence[int] = (-1,),
    ) -> Tensor:
        """One vector a piece, counting through all the sequences.

        features: a vector to add to each piece's embedding.
        layers: which hidden states to average; 0 is the embeddings.
        """
        device = self.network.device
        if not sequences:
            return torch.zeros(0, self.width, device=device)
        pieces, owners, positions = _pack([len(sequence) for sequence in sequences])
        ids = np.concatenate(sequences)[pieces]
        grids = torch.from_numpy(np.stack([ids, pieces, owners, positions])).to(device)
        rows = len(ids) if self.training else _PASS_SIZE.get(device.type, 0) // ids.shape[1]
        states = [self._encode(grid, features, layers) for grid in grids.split(rows or 1, dim=1)]

        used = np.flatnonzero(owners >= 0)
        order = used[np.argsort(pieces.ravel()[used])]
        return torch.cat(states).flatten(0, 1).index_select(0, torch.from_numpy(order).to(device))

    def _encode(self, grids: Tensor, features: Tensor | None, layers: Sequence[int]) -> Tensor:
        ids, pieces, owners, positions = grids
        embedded = self.network.get_input_embeddings()(ids)
        if features is not None:
            embedded = embedded + nn.functional.embedding(pieces, features)
        hidden = self.network.embeddings(
            inputs_embeds=embedded,
            position_ids=positions + self.first_position,
            token_type_ids=torch.zeros_like(ids),
        )
        # A piece attends only to its own sequence, whatever shares its row.
        apart = owners[:, None, :, None] != owners[:, None, None, :]
        device = hidden.device.type
        half = torch.get_autocast_dtype(device) if torch.is_autocast_enabled(device) else None
        mask = torch.zeros_like(apart, dtype=half or hidden.dtype).masked_fill(apart, -1e4)
        states = [hidden]
        for layer in self.network.encoder.layer:
            states.append(layer(states[-1], mask))
        return torch.stack([states[i] for i in layers]).mean(dim=0)


def _dropout_rates(rate: float | None) -> dict[str, Any]:
    return {} if rate is None else {"hidden_dropout_prob": rate, "attention_probs_dropout_prob": 0}


def _from_blueprint(blueprint: Blueprint, changes: dict[str, Any]) -> Any:
    config = AutoConfig.for_model(**json.loads(blueprint["config"]) | changes)
    network = AutoModel.from_config(config, add_pooling_layer=False)
    # Pruning leaves each layer with a width of its own.
    for path, (outputs, inputs) in blueprint.get("shapes", {}).items():
        network.set_submodule(path, nn.Linear(inputs, outputs))
    return network


def pool_tokens(
    vectors: Tensor,
    encoding: Encoding,
    length: int,
    score: Callable[[Tensor], Tensor] | None = None,
) -> Tensor:
    """The mean of each token's pieces. `score` picks the best of a token's several words."""
    if score and not encoding.weights.all():
        encoding = keep_best_words(encoding, score(vectors.detach()).float().numpy(force=True))
    rows, tokens, weights = (torch.from_numpy(part).to(vectors.device) for part in encoding[1:])
    pooled = torch.zeros(length, vectors.shape[1], device=vectors.device)
    return pooled.index_add(0, tokens, vectors.index_select(0, rows) * weights[:, None])


def _pack(lengths: list[int]) -> Ints:
    """Fit sequences side by side into rows: the longest left, then short ones while they fit.

    For each cell, gives its piece's index, its sequence (-1 for padding) and its position there.
    """
    width = max(*lengths, min(_MIN_ROW, sum(lengths)))
    width += -width % 8
    waiting: list[list[int]] = [[] for _ in range(width + 1)]
    for owner, length in enumerate(lengths):
        waiting[length].append(owner)
    first_cells = np.zeros(len(lengths), dtype=np.int64)
    rows, left = 0, len(lengths)
    while left:
        room = width
        for length in range(width, 0, -1):
            while length <= room and waiting[length]:
                first_cells[waiting[length].pop()] = (rows + 1) * width - room
                room, left = room - length, left - 1
        rows += 1

    owners = np.repeat(np.arange(len(lengths)), lengths)
    pieces = np.arange(len(owners))
    positions = pieces - (np.cumsum(lengths) - lengths)[owners]
    grids = np.zeros((3, rows * width), dtype=np.int64)
    grids[1] = -1
    grids[:, first_cells[owners] + positions] = pieces, owners, positions
    return grids.reshape(3, rows, width)
