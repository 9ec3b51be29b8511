"""What the two pipes share: one row of outputs a word, from a model that they know nothing of."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc, Span
from spacy.training import Example, validate_examples
from spacy.util import minibatch
from thinc.api import Model, Optimizer, set_dropout_rate, to_numpy
from thinc.types import Floats2d

from ..attributes.extensions import register_extensions
from ..encoding.tokens import Tokens, split_by_doc
from ..errors import DamagedWeightsError, InputError
from ..models.linear import find_student_shim
from ..models.reader import LayerReader
from ..runtime.reader import Reading, find_runtime
from ..schema import OUTPUTS, Floats, Mask, Schema, Task
from ..words.masks import word_mask
from ..words.merged import unmerged
from .gold import Target, align_targets
from .losses import LossFunction, plain_loss
from .saving import load_saved_bundle, save_bundle

# The masks mark the words whose outputs are wanted. Most models can ignore them.
WordModel = Model[tuple[list[Doc], list[Mask]], list[Floats2d]]
Scorer = Callable[..., dict[str, Any]]

# What `nlp.initialize()` passes when it has no corpus.
_DUMMY_TEXT = "x y z "
# The span group that spaCy's own components and commands take by default.
_DEFAULT_KEY = "sc"


class WordPipe(TrainablePipe):
    """Runs and trains the model. Subclasses turn its outputs into annotations.

    `cfg` holds only what calibration learnt. Settings live outside it, since loading a pipeline
    would overwrite them there.
    """

    # Completes "no Doc has ...".
    expected_gold: str
    # Also the name of the one output that the pipe can't do without.
    task: Task
    # Of the spans that it writes to `spans_key`.
    span_labels: Sequence[str]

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
        register_extensions()
        self.spans_key = spans_key
        self.scorer = scorer
        self.loss: LossFunction = plain_loss
        self._language = nlp.lang
        if threads is not None and threads < 1:
            raise InputError(f"threads must be 1 or more, or None for all cores, not {threads}.")
        self.runtime = find_runtime(model)
        self.reader = self.runtime or LayerReader(model, self.task, nlp.lang or "")
        if self.runtime:
            self.runtime.threads = threads

    def __setstate__(self, state: Any) -> None:
        super().__setstate__(state)
        register_extensions()

    def __call__(self, doc: Doc) -> Doc:
        """The model reads words, so where tokens were merged it is given a twin of the Doc."""
        twin = unmerged(doc)
        super().__call__(twin)
        return self._finish(doc, twin)

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in minibatch(stream, batch_size):
            twins = list(map(unmerged, docs))
            # Short texts of one length share a call of the encoder. An error handler may drop some.
            done = set(super().pipe(sorted(twins, key=len), batch_size=len(twins)))
            yield from (
                self._finish(*each) for each in zip(docs, twins, strict=True) if each[1] in done
            )

    def _finish(self, doc: Doc, twin: Doc) -> Doc:
        """A twin shares all annotations but its span groups."""
        if self.spans_key and twin is not doc:
            moved = (
                doc.char_span(
                    s.start_char, s.end_char, s.label, alignment_mode="expand", span_id=s.id
                )
                for s in twin.spans.pop(self.spans_key, ())
            )
            self.write_spans(doc, self.spans_key, list(dict.fromkeys(filter(None, moved))))
        return doc

    def write_spans(self, doc: Doc, key: str, spans: list[Span]) -> None:
        """Replace this pipe's spans in a group, which the other pipe may share."""
        others = [span for span in doc.spans.get(key, ()) if span.label_ not in self.span_labels]
        doc.spans[key] = sorted([*others, *spans], key=lambda span: span.start) if others else spans

    @property
    def version(self) -> str:
        """Names the model, to cite beside results."""
        if not self.cfg:
            return self.reader.version
        # In single precision, since saving can move a float's last digit.
        values = [
            x for out in self.schema for x in (out.scale, out.shift, *out.thresholds.values())
        ]
        checksum = zlib.crc32(np.array(values, dtype=np.float32).tobytes())
        return f"{self.reader.version}, calibrated {checksum:08x}"

    @property
    def language(self) -> str:
        return self.reader.language

    @property
    def schema(self) -> Schema:
        """The model's outputs for this pipe, with what calibration has learnt since."""
        schema = self.reader.schema
        return schema.calibrated(self.learnt()) if self.cfg else schema

    def learnt(self) -> dict[str, dict[str, Any]]:
        """By output, what `Output.calibrated` takes. The task's own lies at the top of `cfg`."""
        others = {name: each for name, each in self.cfg.items() if isinstance(each, dict)}
        return others | {self.task: {k: v for k, v in self.cfg.items() if k not in others}}

    def get_targets(self, example: Example) -> dict[str, Target]:
        """Gold for the predicted Doc, by output. The loss may read some that the model lacks."""
        outputs = {"novelty": OUTPUTS["novelty"]} if self.task == "metaphor" else {}
        outputs |= {output.name: output for output in self.schema}
        return align_targets(example, outputs.values())

    def has_gold(self, example: Example) -> bool:
        return bool(self.get_targets(example)[self.task].labelled.any())

    def wanted(self, docs: Sequence[Doc], tokens: Tokens) -> Mask:
        """The tokens to score."""
        return tokens.words

    def read(self, docs: Sequence[Doc]) -> AbstractContextManager[Reading]:
        """A bundle reads in threads during the block, until its logits are asked for."""
        # Not in the factory, which can't tell yet whose weights it will hold.
        if self.language != self._language:
            raise InputError(
                f'The model {self.version} reads "{self.language}" only, '
                f'and this pipeline is for "{self._language}".'
            )
        return self.reader.read(docs, lambda tokens: self.wanted(docs, tokens))

    def activate(self, logits: Floats) -> Floats:
        """From the model's rows for words to calibrated probabilities and scores."""
        schema = self.schema.of_words
        return schema.activate(schema.rescale(logits))

    def run_model(self, docs: Sequence[Doc]) -> list[tuple[Floats, Mask]]:
        """Each Doc's calibrated logits for words, and the tokens that they hold for."""
        if not docs:
            return []
        with self.read(docs) as (tokens, rows, _):
            logits, words = self.schema.of_words.rescale(rows()), self.wanted(docs, tokens)
        return list(zip(tokens.split(logits), tokens.split(words), strict=True))

    def run_activated(self, docs: Sequence[Doc]) -> list[tuple[Floats, Mask]]:
        """The same as probabilities and scores."""
        schema = self.schema.of_words
        return [(schema.activate(logits), words) for logits, words in self.run_model(docs)]

    def score(self, examples: Iterable[Example], **settings: Any) -> dict[str, Any]:
        """Also under the key that `spacy evaluate` prints by default, unless another owns it."""
        if self.scorer is None:
            return {}
        examples = list(examples)
        scores = self.scorer(examples, **settings)
        taken = any(
            _DEFAULT_KEY in example.reference.spans
            or (_DEFAULT_KEY in example.predicted.spans and self.spans_key != _DEFAULT_KEY)
            for example in examples
        )
        own = {name: scores.get(f"spans_{self.task}_{name}") for name in "prf"}
        if taken or None in own.values():
            return scores
        return {f"spans_{_DEFAULT_KEY}_{name}": value for name, value in own.items()} | scores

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
        masks = [each[self.task].labelled for each in targets]
        outputs, backprop = self.model.begin_update((docs, masks))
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
        self, docs: list[Doc], outputs: list[Floats2d], targets: list[dict[str, Target]]
    ) -> tuple[float, list[Floats2d]]:
        ops = self.model.ops
        joined = {
            name: Target(*map(np.concatenate, zip(*(each[name] for each in targets), strict=True)))
            for name in targets[0]
        }
        loss = self.loss(docs, self.schema, to_numpy(ops.xp.concatenate(outputs)), joined)
        return loss.value, split_by_doc(ops.asarray2f(loss.gradient), docs)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        if self.runtime:
            return
        docs = [example.predicted for example in islice(get_examples(), 10)]
        if [doc.text for doc in docs] != [_DUMMY_TEXT] and not any(
            map(self.has_gold, get_examples())
        ):
            raise InputError(
                f'The corpus has no gold for "{self.name}": no Doc has {self.expected_gold}. '
                "Note that gold_preproc and max_length drop spans."
            )
        # A listener can't reach its student, so a head is told the schema, and is saved with it.
        if "schema" in self.model.attrs and nlp and (student := find_student_shim(nlp)):
            self.model.attrs["schema"] = student.schema.to_dict()
        self.model.initialize(
            X=(docs, [word_mask(doc) for doc in docs]),
            Y=[self.model.ops.alloc2f(len(doc), OUTPUTS[self.task].width) for doc in docs],
        )
        self.cfg.clear()

    def to_disk(self, path: Any, *, exclude: Iterable[str] = ()) -> None:
        super().to_disk(path, exclude=[*exclude, "model"] if self.runtime else exclude)
        if self.runtime and "model" not in exclude:
            save_bundle(self.runtime, Path(path))

    def from_disk(self, path: Any, *, exclude: Iterable[str] = ()) -> "WordPipe":
        # Formats 1 and 2 kept the weights in each pipe's `model` file.
        if self.runtime and "model" not in exclude and not Path(path, "model").is_file():
            load_saved_bundle(self.runtime, Path(path))
            exclude = [*exclude, "model"]
        try:
            return super().from_disk(path, exclude=exclude)
        except InputError:
            raise
        except ValueError as error:
            raise DamagedWeightsError(f"{path} doesn't fit its config ({error})") from error
