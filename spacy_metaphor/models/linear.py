"""Heads that need no torch: a linear layer, and a slice of the student's outputs."""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Linear, Model, NumpyOps
from thinc.types import Floats2d

from ..encoding.tokens import split_by_doc
from ..errors import UntrainedError
from ..schema import FIRST_OUTPUTS, Schema, Task

Tok2Vec = Model[list[Doc], list[Floats2d]]
Inputs = tuple[list[Doc], Any]


def initialize_tok2vec(tok2vec: Tok2Vec, docs: list[Doc]) -> int:
    """Gives its width, which spacy-transformers' layers show only in their output."""
    tok2vec.initialize(X=docs)
    if tok2vec.has_dim("nO"):
        return tok2vec.get_dim("nO")
    return max(rows.shape[1] for rows in tok2vec.predict(docs))


def run_tok2vec(tok2vec: Tok2Vec, docs: list[Doc], is_train: bool) -> tuple[Floats2d, Callable]:
    """One array for all the Docs, and its backprop."""
    vectors, backprop_vectors = tok2vec(docs, is_train)
    # spacy-transformers gives an empty Doc an array with no columns.
    rows = tok2vec.ops.xp.concatenate([each for each in vectors if len(each)])
    return rows, lambda gradient: backprop_vectors(split_by_doc(gradient, docs))


def linear_head(tok2vec: Tok2Vec, outputs: int | None) -> Model:
    return Model(
        "linear",
        _forward_linear,
        init=_initialize_linear,
        layers=[tok2vec, Linear(nO=outputs)],
        refs={"tok2vec": tok2vec},
    )


def _initialize_linear(model: Model, X: Inputs, Y: list[Floats2d]) -> None:
    tok2vec, linear = model.layers
    linear.set_dim("nI", initialize_tok2vec(tok2vec, X[0]))
    if not linear.has_dim("nO"):
        linear.set_dim("nO", Y[0].shape[1])
    linear.initialize()


def _forward_linear(model: Model, inputs: Inputs, is_train: bool) -> tuple[list, Callable]:
    tok2vec, linear = model.layers
    if not linear.has_param("W"):
        raise UntrainedError
    vectors, backprop_vectors = run_tok2vec(tok2vec, inputs[0], is_train)
    outputs, backprop_outputs = linear(vectors, is_train)

    def backprop(gradients: list[Floats2d]) -> Any:
        return backprop_vectors(backprop_outputs(model.ops.xp.concatenate(gradients)))

    return split_by_doc(outputs, inputs[0]), backprop


def columns_head(tok2vec: Tok2Vec, task: Task) -> Model:
    return Model(
        "student",
        _forward_columns,
        init=_initialize_columns,
        layers=[tok2vec],
        refs={"tok2vec": tok2vec},
        attrs={"task": task, "schema": Schema.of(FIRST_OUTPUTS).to_dict()},
        ops=NumpyOps(),
    )


def _initialize_columns(model: Model, X: Inputs, Y: object) -> None:
    model.layers[0].initialize(X=X[0])


def _forward_columns(model: Model, inputs: Inputs, is_train: bool) -> tuple[list, Callable]:
    schema = Schema.from_dict(model.attrs["schema"])
    columns = schema.places(schema.for_task(model.attrs["task"]))
    outputs, backprop_outputs = model.layers[0](inputs[0], is_train)
    # A listener gives an empty Doc the width in its config, which need not be the student's.
    outputs = [rows.reshape(len(rows), schema.width) for rows in outputs]

    def backprop(gradients: list[Floats2d]) -> Any:
        padded = [model.ops.alloc2f(*rows.shape) for rows in outputs]
        for rows, gradient in zip(padded, gradients, strict=True):
            rows[:, columns] = gradient
        return backprop_outputs(padded)

    return [rows[:, columns] for rows in outputs], backprop


def head_schema(model: Model, task: Task) -> Schema:
    """The student's, for a head that reads one. Others give their task's output, or novelty too."""
    if "schema" in model.attrs:
        return Schema.from_dict(model.attrs["schema"])
    width = model.layers[1].maybe_get_dim("nO") if model.name == "linear" else None
    return Schema.of([task, "novelty"] if (task, width) == ("metaphor", 2) else [task])


def find_student_shim(nlp: Language) -> Any:
    """The shim of the pipeline's student, or None. Looking for it needs no torch."""
    models = (getattr(pipe, "model", None) for _, pipe in nlp.components)
    nodes = (node for model in models if isinstance(model, Model) for node in model.walk())
    return next((shim for node in nodes if node.name == "student" for shim in node.shims), None)
