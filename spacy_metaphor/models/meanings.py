"""The head that says what a word's image means: its target, both domains and its vividness."""

import torch
from torch import Tensor, nn

from ..features.meanings import STEMS
from ..schema import REACH, SOURCE_DOMAINS, TARGET_DOMAINS

_SOURCES, _TARGETS, _OFFSETS = len(SOURCE_DOMAINS), len(TARGET_DOMAINS), 2 * REACH + 1
_KEY = 64
_NEVER = -1e4
# A row of these tables learns only when its word occurs, so it must learn faster.
_RARE_RATE = 4.0


def _mlp(width: int, hidden: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Dropout(0.1), nn.Linear(width, hidden), nn.ReLU(), nn.Linear(hidden, outputs)
    )


def _table(values: Tensor) -> nn.Embedding:
    return nn.Embedding.from_pretrained(values, freeze=False)


def _votes(labels: int, trust: float) -> nn.Embedding:
    """From a lexicon's entry to logits. It starts by believing the lexicon."""
    return _table(torch.cat([torch.zeros(1, labels), trust * torch.eye(labels)]))


class MeaningHead(nn.Module):
    """`features.meanings.meaning_inputs` describes the inputs."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.as_image = _mlp(width, 512, _KEY + _OFFSETS + _SOURCES + _TARGETS + 1)
        self.as_target = _mlp(width, 192, _KEY + 2 * _TARGETS)
        self.source_votes = nn.ModuleList(_votes(_SOURCES, trust) for trust in (3.0, 1.5))
        self.target_votes = nn.ModuleList(_votes(_TARGETS, trust) for trust in (2.5, 1.0))
        self.stem_sources = _table(torch.zeros(STEMS, _SOURCES))
        self.stem_targets = _table(torch.zeros(STEMS, _TARGETS))
        self.place_bias = nn.Parameter(torch.tensor([0.0, 0.0, -1.5]))
        self.distance_bias = nn.Parameter(-torch.arange(-REACH, REACH + 1).abs().log1p())
        self.context_weight = nn.Parameter(torch.ones(1))

    def forward(
        self, vectors: Tensor, entries: Tensor, votes: Tensor, candidates: Tensor, places: Tensor
    ) -> Tensor:
        """For each query, the columns of "domain", "target", "target_domain" and "vividness"."""
        own, stems = candidates[:, REACH], entries[:, 0]
        query, offsets, source, spoken_of, vividness = self.as_image(vectors[own]).split(
            [_KEY, _OFFSETS, _SOURCES, _TARGETS, 1], dim=1
        )
        keys, as_target, as_context = self.as_target(vectors).split([_KEY, _TARGETS, _TARGETS], 1)

        source = source + _RARE_RATE * self.stem_sources(stems[own])
        source = source + self.source_votes[0](votes[:, 0]) + self.source_votes[1](votes[:, 1])

        # A word that points at itself has no target.
        fit = (nn.functional.embedding(candidates, keys) @ query[:, :, None])[:, :, 0] / _KEY**0.5
        target = fit + offsets + self.distance_bias + self.place_bias[places]
        target = target.masked_fill(places == 0, _NEVER)

        listed = self.target_votes[0](entries[:, 1]) + self.target_votes[1](entries[:, 2])
        listed = listed + _RARE_RATE * self.stem_targets(stems)
        present = (places > 0).to(target.dtype)
        evenly = present / (present.sum(dim=1, keepdim=True) + 1)
        for weights, values in (
            (target.softmax(dim=1), as_target + listed),
            (evenly, as_context + self.context_weight * listed),
        ):
            mixed = weights[:, None] @ nn.functional.embedding(candidates, values)
            spoken_of = spoken_of + mixed[:, 0]
        return torch.cat([source, target, spoken_of, vividness], dim=1)
