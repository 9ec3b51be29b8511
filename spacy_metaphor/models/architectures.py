"""The architectures that a config can name. Those that need torch import it when they are built."""

from functools import partial

from spacy.util import registry
from thinc.api import Model, NumpyOps

from ..errors import InputError, require_extra
from ..runtime.reader import bundle_layer
from ..schema import FIRST_OUTPUTS, MEANINGS, Schema, Task
from .linear import Tok2Vec, columns_head, linear_head


@registry.architectures("spacy_metaphor.Bundled.v1")
def build_bundled(task: Task) -> Model:
    """The int8 model on ONNX Runtime, for either pipe."""
    return bundle_layer(task)


@registry.architectures("spacy_metaphor.Linear.v1")
def build_linear(tok2vec: Tok2Vec, outputs: int | None = None) -> Model:
    """A linear layer over any tok2vec, for either pipe. `outputs = 2` adds novelty."""
    return linear_head(tok2vec, outputs)


@registry.architectures("spacy_metaphor.Columns.v1")
def build_columns(tok2vec: Tok2Vec, task: Task) -> Model:
    """One pipe's share of the student's outputs."""
    return columns_head(tok2vec, task)


@registry.architectures("spacy_metaphor.Encoder.v1")
def build_encoder(
    name: str, window: int = 160, dropout: float | None = None, frozen_layers: int = 0
) -> Tok2Vec:
    """A pretrained transformer, or "bundled", that reads windows of about `window` pieces."""
    require_extra("train", "torch", "transformers", "onnx")
    from .encoder import WordEncoder, encoder_layer
    from .shim import TorchShim

    shim = TorchShim(partial(WordEncoder, window=window, dropout=dropout, frozen=frozen_layers))
    return encoder_layer("encoder", shim, name)


@registry.architectures("spacy_metaphor.Student.v1")
def build_student(
    name: str,
    window: int = 160,
    dropout: float | None = None,
    head_rate: float = 3.0,
    keep_heads: float = 1.0,
    keep_neurons: float = 1.0,
    total_steps: int = 0,
    outputs: list[str] = list(FIRST_OUTPUTS),  # noqa: B006
    frozen_layers: int = 0,
    meaning_rate: float | None = None,
) -> Tok2Vec:
    """An encoder with both pipes' outputs. `name` may also be "bundled" or an exported model.

    Between 15% and 70% of `total_steps`, it is pruned to the given shares.
    `meaning_rate` takes the place of `head_rate` for the head that gives meanings.
    """
    require_extra("train", "torch", "transformers", "onnx")
    if outputs[:1] != ["metaphor"] or len(set(outputs)) < len(outputs):
        raise InputError(f'outputs must begin with "metaphor", and name each once, not {outputs}.')
    if set(outputs) & set(MEANINGS) and (outputs[-4:] != [*MEANINGS] or "phrase" not in outputs):
        raise InputError(f'For meanings, outputs must hold "phrase" and end with {[*MEANINGS]}.')
    from .encoder import encoder_layer
    from .student.network import Student, StudentShim
    from .student.pruning import PruningPlan

    plan = None
    if min(keep_heads, keep_neurons) < 1:
        if frozen_layers > 1:
            raise InputError("Pruning ranks every layer by its gradients, so none may be frozen.")
        first, last = (round(share * total_steps) for share in (0.15, 0.7))
        plan = PruningPlan(keep_heads, keep_neurons, first, last)
    build = partial(Student, window=window, dropout=dropout, frozen=frozen_layers)
    shim = StudentShim(
        build, Schema.of(outputs), head_rate=head_rate, meaning_rate=meaning_rate, plan=plan
    )
    # With so few columns, spaCy's work on each Doc is quicker off the GPU.
    return encoder_layer("student", shim, name, ops=NumpyOps())
