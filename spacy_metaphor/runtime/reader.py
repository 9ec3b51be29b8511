"""How a pipe reads Docs with its model, be that a bundle or a thinc layer that can be trained."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from spacy.tokens import Doc
from thinc.api import Model, Optimizer, Shim, get_current_ops

from ..encoding.pieces import Ints
from ..encoding.tokens import Tokens
from ..errors import InputError
from ..features.usages import Evidence
from ..lexicons.lists import WordLists
from ..schema import Floats, Mask, Schema, Task

# Every `Language()` imports this module, and must not wait for ONNX Runtime.
if TYPE_CHECKING:
    from .bundle import Bundle

ARCHITECTURES = ("misnet", "gcn")
# Formats 1 and 2 were exported as one .onnx file.
BUNDLE_SUFFIXES = (".zip", ".onnx")
_MOST_KEPT_TOKENS = 50_000


class Reading(NamedTuple):
    """A batch's logits, uncalibrated. Asking for them waits for the model.

    rows: gives a row of the schema's `of_words` for each token.
    meanings: gives a row of its `of_images` for each of some tokens.
    """

    tokens: Tokens
    rows: Callable[[], Floats]
    meanings: Callable[[Ints], Floats]


def find_bundle(name: str | Path) -> "Bundle | None":
    """What "bundled" or the path of an exported file names. None for any other name."""
    if name != "bundled" and Path(name).suffix not in BUNDLE_SUFFIXES:
        return None
    from .bundle import load_bundle, shipped_bundle

    return shipped_bundle() if name == "bundled" else load_bundle(Path(name).read_bytes())


class BundleReader(Shim):
    """Holds a bundle: the package's own until another is loaded."""

    def __init__(self, task: Task) -> None:
        super().__init__(None)
        self.task = task
        self.threads: int | None = None
        self.architecture: str | None = None
        self._gpu = get_current_ops().device_type == "gpu"
        self._schema: Schema | None = None

    @property
    def bundle(self) -> "Bundle":
        if self._model is None:
            self._model = find_bundle("bundled")
        return self._model

    @bundle.setter
    def bundle(self, bundle: "Bundle") -> None:
        self._model, self._schema = bundle, None

    @property
    def head(self) -> str | None:
        """The architecture that scores metaphors here. With None, the linear output does alone."""
        known = list(self.bundle.architectures) if self.task == "metaphor" else []
        if self.architecture not in (None, *known):
            raise InputError(
                f'The model {self.bundle.version} has no "{self.architecture}" head. '
                "Leave `architecture` out, or add one with `spacy-metaphor fit-heads`."
            )
        return self.architecture or next(iter(known), None)

    @property
    def version(self) -> str:
        is_default = self.head in (None, next(iter(self.bundle.architectures), None))
        return self.bundle.version + ("" if is_default else f", {self.head}")

    @property
    def schema(self) -> Schema:
        if self._schema is None:
            own = self.bundle.architectures[self.head]["calibration"] if self.head else {}
            self._schema = self.bundle.schema.calibrated({"metaphor": own}).for_task(self.task)
        return self._schema

    @property
    def language(self) -> str:
        return self.bundle.schema.language

    @property
    def lists(self) -> WordLists:
        return self.bundle.lists

    @contextmanager
    def read(self, docs: Sequence[Doc], wanted: Callable[[Tokens], Mask]) -> Iterator[Reading]:
        from . import heads
        from .encoder import encoding_pass

        bundle, head, threads = self.bundle, self.head, self.threads
        vectors = self.task == "metaphor"
        with encoding_pass(bundle, docs, threads=threads, gpu=self._gpu, vectors=vectors) as done:

            def rows() -> Floats:
                own = done.wait().rows[:, bundle.schema.places(self.schema.of_words)]
                if head:
                    own[:, 0] += heads.ARCHITECTURES[head](bundle, done, docs, threads)
                return own

            yield Reading(
                done.tokens,
                rows,
                lambda some: heads.run_meanings(bundle, done.wait(), some, threads),
            )
        # A long batch's vectors would otherwise stay in memory beside its annotations.
        if vectors and len(done.rows) > _MOST_KEPT_TOKENS:
            done.forget_vectors()

    def explain(self, doc: Doc, i: int) -> Evidence | None:
        from . import heads
        from .encoder import encoding_pass

        if self.head != "misnet":
            return None
        with encoding_pass(self.bundle, [doc], threads=self.threads, gpu=self._gpu) as done:
            return heads.explain_misnet(self.bundle, done.wait(), doc, i)

    def to_bytes(self) -> bytes:
        return self.bundle.to_bytes()

    def from_bytes(self, data: bytes) -> "BundleReader":
        from .bundle import load_bundle

        self.bundle = load_bundle(data)
        return self

    def finish_update(self, optimizer: Optimizer) -> None:
        pass

    def to_device(self, device_type: str, device_id: int) -> None:
        pass


def bundle_layer(task: Task) -> Model:
    """Gives spaCy a model to name in a config, and to save."""
    return Model("bundled", _refuse_training, shims=[BundleReader(task)])


def find_runtime(model: Model) -> BundleReader | None:
    return next((shim for shim in model.shims if isinstance(shim, BundleReader)), None)


def _refuse_training(model: Model, inputs: Any, is_train: bool) -> Any:
    raise InputError(
        "The bundled model is int8 and can't be updated. List it under frozen_components, "
        "fine-tune it with `spacy-metaphor train`, or train anew from student.cfg "
        "(both need the [train] extra)."
    )
