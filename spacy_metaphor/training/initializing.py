"""Callbacks that make a bare `nlp.initialize`, as `spacy debug data` calls it, act as in training.

Alone, it would reset the frozen components, and read the optimiser's variables as plain text.
"""

from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

from spacy.language import DisabledPipes, Language
from spacy.util import registry

_TO_RESTORE: WeakKeyDictionary[Language, tuple[DisabledPipes, Any]] = WeakKeyDictionary()


@registry.callbacks("spacy_metaphor.before_init.v1")
def make_before_init() -> Callable[[Language], Language]:
    def before_init(nlp: Language) -> Language:
        written, filled = nlp.config["training"], nlp.config.interpolate()["training"]
        frozen = [name for name in nlp.pipe_names if name in filled["frozen_components"]]
        _TO_RESTORE[nlp] = nlp.select_pipes(disable=frozen), written["optimizer"]
        written["optimizer"] = filled["optimizer"]
        return nlp

    return before_init


@registry.callbacks("spacy_metaphor.after_init.v1")
def make_after_init() -> Callable[[Language], Language]:
    def after_init(nlp: Language) -> Language:
        frozen, nlp.config["training"]["optimizer"] = _TO_RESTORE.pop(nlp)
        frozen.restore()
        return nlp

    return after_init
