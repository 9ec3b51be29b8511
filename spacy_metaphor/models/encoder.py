"""The windowed transformer encoder: a tok2vec layer that reads each word among its neighbours."""

from collections.abc import Callable, Sequence
from itertools import repeat

from spacy.tokens import Doc
from thinc.api import Model, Ops
from thinc.types import Floats2d
from torch import Tensor, nn

from ..encoding.pieces import Encoding
from ..encoding.tokens import split_by_doc
from ..encoding.windows import varied_sizes
from .shim import Blueprint, TorchShim, torch_shim
from .transformer import Transformer, pool_tokens


class WordEncoder(nn.Module):
    """One vector a token. `window` is in pieces; 0 reads each sentence alone."""

    def __init__(
        self, blueprint: Blueprint, *, window: int, dropout: float | None, frozen: int
    ) -> None:
        super().__init__()
        self.transformer = Transformer(blueprint, dropout=dropout, frozen=frozen)
        self.blueprint = self.transformer.blueprint
        self.width = self.transformer.width
        self.window = window

    def encode(self, docs: Sequence[Doc], *, is_train: bool) -> Encoding:
        """Training draws new windows each time that it sees a Doc."""
        sizes = varied_sizes(self.window) if is_train else repeat(self.window)
        return self.transformer.tokenizer.encode(docs, sizes)

    def forward(self, encoding: Encoding, docs: Sequence[Doc]) -> Tensor:
        return pool_tokens(self.transformer(encoding.windows), encoding, sum(map(len, docs)))


def encoder_layer(
    name: str, shim: TorchShim, pretrained: str, ops: Ops | None = None
) -> Model[list[Doc], list[Floats2d]]:
    """Wrap a shim that builds a `WordEncoder`."""
    return Model(
        name,
        _forward,
        init=_initialize,
        shims=[shim],
        dims={"nO": None},
        attrs={"pretrained": pretrained},
        ops=ops,
    )


def _initialize(model: Model, X: object = None, Y: object = None) -> None:
    shim = torch_shim(model)
    shim.create({"pretrained": model.attrs["pretrained"]})
    model.set_dim("nO", shim.module.width)


def _forward(model: Model, docs: list[Doc], is_train: bool) -> tuple[list[Floats2d], Callable]:
    shim = torch_shim(model)
    encoding = shim.module.encode(docs, is_train=is_train)
    vectors, backprop_vectors = shim.run(model.ops, encoding, docs, is_train=is_train)

    def backprop(gradients: list[Floats2d]) -> list[Doc]:
        backprop_vectors(model.ops.xp.concatenate(gradients))
        return []

    return split_by_doc(vectors, docs), backprop
