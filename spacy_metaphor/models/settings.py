"""The settings of the two papers' networks, apart from them so that reading needs no torch."""

from dataclasses import dataclass
from typing import Literal

from ..errors import InputError

Readout = Literal["u;v", "|u-v|", "u*v"]


@dataclass(frozen=True)
class MisNetSettings:
    """The defaults are the full model. Each switch is a row of the paper's Table 5."""

    mip: bool = True
    spv: bool = True
    pos: bool = True
    basic_usage: bool = True
    feature_embeddings: bool = True
    readout: tuple[Readout, ...] = ("u;v", "|u-v|", "u*v")
    layers: tuple[int, ...] = (-1,)
    dropout: float = 0.2
    # The size in pieces of single-pass MisNet's windows; None for the published model.
    window: int | None = None
    frozen_layers: int = 0
    # Read the right side as the runtime's table holds it: by lemma and word class.
    usage_table: bool = False

    def __post_init__(self) -> None:
        if not (self.mip or self.spv):
            raise InputError("MisNet needs mip or spv: with neither, it never reads the sentence.")
        if not self.readout:
            raise InputError('MisNet\'s readout needs one or more of "u;v", "|u-v|" and "u*v".')


@dataclass(frozen=True)
class Branch:
    """One attention-guided GCN: its number of heads, and α of equation 3."""

    heads: int
    alpha: float


@dataclass(frozen=True)
class GCNSettings:
    dependency: Branch
    mwe: Branch | None
    layers: int
    residual: float
    hidden_width: int
    dropout: float
    layer_dropout: float
