"""What the two pipes share: one row of outputs a word, from a model that they know nothing of."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example, validate_examples
from thinc.api import Model, Optimizer, set_dropout_rate, to_numpy
from thinc.types import Floats2d

from ..errors import DamagedWeightsError, InputError
from ..models.arrays import split_by_doc
from ..runtime.layer import find_runtime
from ..words import scorable_mask
from .gold import Floats

Mask = NDArray[np.bool_]
# The masks mark the words whose outputs are wanted. Most models can ignore them.
WordModel = Model[tuple[list[Doc], list[Mask]], list[Floats2d]]
Scorer = Callable[..., dict[str, Any]]

# What `nlp.initialize()` passes when it has no corpus.
_DUMMY_TEXT = "x y z "


class Loss(NamedTuple):
    value: float
    gradient: Floats


class WordPipe(TrainablePipe):
    """Subclasses say what their gold is, and how outputs become a loss and annotations."""

    # Completes "no Doc has ...".
    expected_gold: str
    outputs: int

    def __init__(
        self,
        nlp: Language,
        model: WordModel,
        name: str,
        *,
        spans_key: str | None,
        threads: int | None,
        scorer: Scorer | None,
    ) -> None:
        super().__init__(nlp.vocab, model, name)
        self.spans_key = spans_key
        self.scorer = scorer
        if threads is not None and threads < 1:
            raise InputError(f"threads must be 1 or more, or None for all cores, not {threads}.")
        if runtime := find_runtime(model):
            runtime.threads = threads
            if nlp.lang != "en":
                raise InputError(
                    f'The bundled model reads English only, and this pipeline is for "{nlp.lang}".'
                )

    @property
    def version(self) -> str:
        """Names the model, to cite beside results."""
        runtime = find_runtime(self.model)
        return runtime.engine.version if runtime else f"trained {self.model.name}"

    def get_targets(self, example: Example) -> Floats:
        """Gold for the predicted Doc, a row a token; NaN in the first column if unlabelled."""
        raise NotImplementedError

    def has_gold(self, example: Example) -> bool:
        return not np.isnan(self.get_targets(example)[:, 0]).all()

    def compare(self, docs: Sequence[Doc], outputs: Floats, targets: Floats) -> Loss:
        """The loss over all the Docs' rows together."""
        raise NotImplementedError

    def wanted(self, doc: Doc) -> Mask:
        """The tokens to score."""
        return scorable_mask(doc)

    def run_model(self, docs: Sequence[Doc]) -> list[tuple[Floats, Mask]]:
        """Each Doc's raw outputs, and the tokens for which they hold."""
        masks = [self.wanted(doc) for doc in docs]
        if not any(map(len, docs)):
            return [(np.zeros((0, self.outputs), dtype=np.float32), mask) for mask in masks]
        outputs = self.model.predict((list(docs), masks))
        return list(zip(map(to_numpy, outputs), masks, strict=True))

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        examples = list(examples)
        validate_examples(examples, f"{type(self).__name__}.update")
        docs = [example.predicted for example in examples]
        if not any(map(len, docs)):
            return losses
        targets = [self.get_targets(example) for example in examples]
        set_dropout_rate(self.model, drop)
        outputs, backprop = self.model.begin_update((docs, [~np.isnan(t[:, 0]) for t in targets]))
        loss, gradients = self._loss(docs, outputs, targets)
        # Even with no gold in the batch: a shared encoder waits for its last listener's gradient.
        backprop(gradients)
        # What calibration learnt describes the old weights.
        self.cfg.clear()
        if sgd:
            self.finish_update(sgd)
        losses[self.name] += loss
        return losses

    def get_loss(
        self, examples: Iterable[Example], scores: list[Floats2d]
    ) -> tuple[float, list[Floats2d]]:
        examples = list(examples)
        docs = [example.predicted for example in examples]
        return self._loss(docs, scores, [self.get_targets(example) for example in examples])

    def _loss(
        self, docs: list[Doc], outputs: list[Floats2d], targets: list[Floats]
    ) -> tuple[float, list[Floats2d]]:
        ops = self.model.ops
        loss = self.compare(docs, to_numpy(ops.xp.concatenate(outputs)), np.concatenate(targets))
        return loss.value, split_by_doc(ops.asarray2f(loss.gradient), docs)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        if find_runtime(self.model):
            return
        docs = [example.predicted for example in islice(get_examples(), 10)]
        if [doc.text for doc in docs] != [_DUMMY_TEXT] and not any(
            map(self.has_gold, get_examples())
        ):
            raise InputError(
                f'The corpus has no gold for "{self.name}": no Doc has {self.expected_gold}. '
                "Note that gold_preproc and max_length drop spans."
            )
        self.model.initialize(
            X=(docs, [scorable_mask(doc) for doc in docs]),
            Y=[self.model.ops.alloc2f(len(doc), self.outputs) for doc in docs],
        )
        self.cfg.clear()

    def from_disk(self, path: Any, *, exclude: Iterable[str] = ()) -> "WordPipe":
        try:
            return super().from_disk(path, exclude=exclude)
        except InputError:
            raise
        except ValueError as error:
            raise DamagedWeightsError(f"{path} doesn't fit its config ({error})") from error
