"""How a pipe reads Docs with a thinc layer. It answers as `runtime.reader.BundleReader` does."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model, to_numpy

from ..encoding.tokens import Tokens
from ..features.usages import Evidence
from ..lexicons.lists import WordLists, package_lists
from ..runtime.reader import Reading
from ..schema import Floats, Mask, Schema, Task
from .linear import head_schema


class LayerReader:
    """The layer takes Docs and the words that are wanted, and gives each Doc a row a token."""

    def __init__(self, model: Model, task: Task, language: str) -> None:
        self._model, self._task, self.language = model, task, language

    @property
    def version(self) -> str:
        return f"trained {self._model.name}"

    @property
    def schema(self) -> Schema:
        return head_schema(self._model, self._task).for_task(self._task)

    @property
    def lists(self) -> WordLists:
        return package_lists(self.language)

    @contextmanager
    def read(self, docs: Sequence[Doc], wanted: Callable[[Tokens], Mask]) -> Iterator[Reading]:
        tokens, schema = Tokens(docs), self.schema
        width = schema.of_words.width

        @cache
        def outputs() -> Floats:
            if not len(tokens):
                return np.zeros((0, schema.width), dtype=np.float32)
            found = self._model.predict((list(docs), tokens.split(wanted(tokens))))
            return np.concatenate(list(map(to_numpy, found)))

        yield Reading(tokens, lambda: outputs()[:, :width], lambda some: outputs()[some, width:])

    def explain(self, doc: Doc, i: int) -> Evidence | None:
        explain = self._model.attrs.get("explain")
        return explain and explain(self._model, doc, i)
