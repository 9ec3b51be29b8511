"""The two papers' architectures, by the names that configs use. Building one imports torch."""

from spacy.util import registry
from thinc.api import Model

from ..errors import require_extra
from .linear import Tok2Vec
from .settings import Branch, GCNSettings, MisNetSettings, Readout


@registry.architectures("spacy_metaphor.MisNet.v1")
def build_misnet(
    name: str,
    lexicon: str | None = None,
    window: int | None = None,
    mip: bool = True,
    spv: bool = True,
    pos: bool = True,
    basic_usage: bool = True,
    feature_embeddings: bool = True,
    readout: list[Readout] = ["u;v", "|u-v|", "u*v"],  # noqa: B006
    layers: list[int] = [-1],  # noqa: B006
    dropout: float = 0.2,
    head_rate: float = 1.0,
    frozen_layers: int = 0,
    usage_table: bool = False,
) -> Model:
    """MisNet (Zhang and Liu 2022): as published, or single-pass if `window` is set.

    The encoder `name` and the `lexicon` file are read only when training starts.
    """
    require_extra("train", "torch", "transformers", "onnx")
    from .misnet import misnet_layer

    settings = MisNetSettings(
        mip=mip,
        spv=spv,
        pos=pos,
        basic_usage=basic_usage,
        feature_embeddings=feature_embeddings,
        readout=tuple(readout),
        layers=tuple(layers),
        dropout=dropout,
        window=window,
        frozen_layers=frozen_layers,
        usage_table=usage_table,
    )
    return misnet_layer(name, lexicon, settings, head_rate=head_rate)


@registry.architectures("spacy_metaphor.GCN.v1")
def build_gcn(
    tok2vec: Tok2Vec,
    mwes: bool = True,
    dependency_heads: int = 2,
    dependency_alpha: float = 0.1,
    mwe_heads: int = 4,
    mwe_alpha: float = 0.3,
    layers: int = 2,
    residual: float = 0.8,
    hidden_width: int = 256,
    dropout: float = 0.6,
    layer_dropout: float = 0.2,
    head_rate: float = 1.0,
) -> Model:
    """The MWE-aware GCN (Rohanian et al. 2020) over any tok2vec. `mwes = false` is BERT+GCN."""
    require_extra("train", "torch")
    from .gcn import gcn_layer

    settings = GCNSettings(
        dependency=Branch(dependency_heads, dependency_alpha),
        mwe=Branch(mwe_heads, mwe_alpha) if mwes else None,
        layers=layers,
        residual=residual,
        hidden_width=hidden_width,
        dropout=dropout,
        layer_dropout=layer_dropout,
    )
    return gcn_layer(tok2vec, settings, head_rate=head_rate)
