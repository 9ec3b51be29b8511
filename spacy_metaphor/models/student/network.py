"""The student: one encoder and one linear layer that give every output of both pipes."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import spacy
import torch
from spacy.language import Language
from spacy.tokens import Doc
from thinc.api import Optimizer
from torch import Tensor, nn

from ...encoding.pieces import Encoding, Ints
from ...encoding.tokens import Tokens
from ...errors import InputError
from ...features.meanings import meaning_inputs
from ...lexicons.lists import package_lists
from ...runtime.bundle import Bundle
from ...runtime.reader import find_bundle
from ...schema import Floats, Schema
from ..encoder import WordEncoder
from ..linear import find_student_shim
from ..meanings import MeaningHead
from ..shim import Blueprint, TorchShim
from ..transformer import pool_tokens
from .pruning import Pruner, PruningPlan
from .restore import read_student

# In training, a word with a lower logit of being in a phrase is not worth giving a meaning.
_LEAST_PHRASE_LOGIT = -4.0


class Student(WordEncoder):
    def __init__(self, blueprint: Blueprint, **settings: Any) -> None:
        super().__init__(blueprint, **settings)
        self.schema = Schema.from_dict(blueprint.get("schema"))
        self.blueprint = self.blueprint | {"schema": self.schema.to_dict()}
        width = self.transformer.width
        self.head = nn.Linear(width, self.schema.of_words.width)
        self.meanings = MeaningHead(width) if self.schema.of_images.width else None
        self.width = self.schema.width

    def forward(self, encoding: Encoding, docs: Sequence[Doc]) -> Tensor:
        pieces, tokens = self.transformer(encoding.windows), Tokens(docs)
        # Half precision would round the logits coarsely.
        with torch.autocast(pieces.device.type, enabled=False):
            score = None if self.training else self._score
            vectors = pool_tokens(pieces, encoding, len(tokens), score)
            rows = self.head(vectors)
            if self.meanings:
                rows = torch.cat(
                    [rows, self._mean(vectors, rows.numpy(force=True), tokens, docs[0].lang_)],
                    dim=1,
                )
            return rows

    def _score(self, pieces: Tensor) -> Tensor:
        return self.head(pieces.float())[:, self.schema.columns["metaphor"]]

    def _mean(self, vectors: Tensor, rows: Floats, tokens: Tokens, language: str) -> Tensor:
        assert self.meanings
        wanted = tokens.words
        if self.training:
            wanted = wanted & (self.schema.take(rows, "phrase")[:, 0] > _LEAST_PHRASE_LOGIT)
        queries, lists = wanted.nonzero()[0], package_lists(language)
        arrays = meaning_inputs(lists, tokens, queries, self.schema.word_classes(rows[queries]))
        inputs = {name: torch.from_numpy(each).to(vectors.device) for name, each in arrays.items()}
        found = self.meanings(vectors[inputs.pop("nearby")], **inputs)
        meanings = vectors.new_zeros(len(vectors), found.shape[1])
        return meanings.index_copy(0, torch.from_numpy(queries).to(vectors.device), found)


class StudentShim(TorchShim):
    """Prunes the student as it learns, and can start from an exported or a saved student.

    schema: the outputs of a new student. A saved one has its own.
    """

    def __init__(
        self,
        build: Callable[[Blueprint], Student],
        schema: Schema,
        *,
        head_rate: float,
        meaning_rate: float | None,
        plan: PruningPlan | None,
    ) -> None:
        super().__init__(build, head_rate=head_rate)
        self._schema = schema
        self._meaning_rate = head_rate if meaning_rate is None else meaning_rate
        self._plan = plan
        self._pruner: Pruner | None = None

    @property
    def schema(self) -> Schema:
        return self._schema if self._model is None else self.module.schema

    def rate_of(self, parameter: str) -> float:
        return (
            self._meaning_rate if parameter.startswith("meanings.") else super().rate_of(parameter)
        )

    def create(self, blueprint: Blueprint) -> None:
        self._pruner = None
        if "pretrained" not in blueprint:
            super().create(blueprint)
        elif bundle := find_bundle(blueprint["pretrained"]):
            self.restore(bundle)
        elif Path(blueprint["pretrained"], "config.cfg").is_file():
            # A saved student keeps the small updates that int8 rounds away.
            earlier = find_student(spacy.load(blueprint["pretrained"]))
            self._continue(earlier.blueprint, earlier.state_dict())
        else:
            super().create(blueprint | {"schema": self._schema.to_dict()})

    def restore(self, bundle: Bundle) -> None:
        self._continue(*read_student(bundle))

    def read_pieces(self, windows: list[Ints]) -> Floats:
        """What an exported encoder gives: each piece's linear outputs and vector."""
        with self.precision(is_train=False):
            vectors = self.module.transformer(windows).float()
        return torch.cat([self.module.head(vectors), vectors], dim=1).numpy(force=True)

    def _continue(self, blueprint: Blueprint, weights: dict[str, Tensor]) -> None:
        """Match the outputs by name. A new yes-or-no output starts as a copy of "metaphor"."""
        old = Schema.from_dict(blueprint["schema"])
        known = {output.name: output for output in old}
        outputs = tuple(
            replace(kept, thresholds={**output.thresholds, **kept.thresholds})
            for output in self._schema
            for kept in [known.get(output.name, output)]
        )
        new = Schema(outputs, old.language)
        self.create(blueprint | {"schema": new.to_dict()})
        for key, fresh in self.module.head.state_dict(prefix="head.").items():
            for output in new.of_words:
                if output.name in old or output.kind == "probability":
                    source = output.name if output.name in old else "metaphor"
                    fresh[new.columns[output.name]] = weights[key][old.columns[source]]
            weights[key] = fresh
        fresh = self.module.state_dict()
        self.module.load_state_dict({key: weights.get(key, fresh[key]) for key in fresh})

    def finish_update(self, optimizer: Optimizer) -> None:
        if self._plan is None:
            return super().finish_update(optimizer)
        self._pruner = self._pruner or Pruner(self.module.transformer.network, self._plan)
        self._pruner.before_step()
        super().finish_update(optimizer)
        self._pruner.after_step()


def find_student(nlp: Language) -> Student:
    shim = find_student_shim(nlp)
    if shim is None:
        raise InputError("The pipeline holds no student: train one from student.cfg.")
    return shim.module
