"""The student: one encoder and one linear layer that give every output of both pipes."""

from collections.abc import Callable

import torch
from thinc.api import Optimizer
from torch import Tensor, nn

from ..encoding.outputs import WIDTH
from ..encoding.pieces import Encoding
from ..runtime.restore import find_exported, read_student
from .encoder import WordEncoder
from .pruning import Pruner, PruningPlan
from .shim import Blueprint, TorchShim


class Student(WordEncoder):
    def __init__(self, blueprint: Blueprint, *, window: int, dropout: float | None) -> None:
        super().__init__(blueprint, window=window, dropout=dropout)
        self.head = nn.Linear(self.transformer.width, WIDTH)
        self.width = WIDTH

    def forward(self, encoding: Encoding, length: int) -> Tensor:
        vectors = super().forward(encoding, length)
        # Half precision would round the logits coarsely.
        with torch.autocast(vectors.device.type, enabled=False):
            return self.head(vectors)


class StudentShim(TorchShim):
    """Prunes the student as it learns, and can start from an exported model."""

    def __init__(
        self, build: Callable[[Blueprint], Student], *, head_rate: float, plan: PruningPlan | None
    ) -> None:
        super().__init__(build, head_rate=head_rate)
        self._plan = plan
        self._pruner: Pruner | None = None

    def create(self, blueprint: Blueprint) -> None:
        self._pruner = None
        if exported := find_exported(blueprint.get("pretrained", "")):
            self.restore(exported)
        else:
            super().create(blueprint)

    def restore(self, exported: bytes) -> None:
        blueprint, weights = read_student(exported)
        self.create(blueprint)
        self.module.load_state_dict(weights)

    def finish_update(self, optimizer: Optimizer) -> None:
        if self._plan is None:
            return super().finish_update(optimizer)
        self._pruner = self._pruner or Pruner(self.module.transformer.network, self._plan)
        self._pruner.before_step()
        super().finish_update(optimizer)
        self._pruner.after_step()
