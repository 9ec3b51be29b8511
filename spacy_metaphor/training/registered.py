"""The corpus reader, the schedule and the callbacks that the configs name."""

from collections.abc import Callable, Iterable
from dataclasses import fields
from typing import Any
from weakref import WeakKeyDictionary

from spacy.language import DisabledPipes, Language
from spacy.util import registry
from thinc.api import warmup_linear

from ..errors import InputError


@registry.readers("spacy_metaphor.Mixture.v1")
def make_mixture(
    sources: dict[str, dict[str, Any]],
    passage_words: int = 400,
    swap_groups: float = 0.0,
    group_statements: int = 0,
    keep_in_memory: bool = False,
    earlier_model: str = "bundled",
    tagger: str = "en_core_web_sm",
) -> Any:
    """Shuffled passages from named sources: .spacy and silver files, or folders of them."""
    from .mixture import Mixture, Source

    known = {field.name for field in fields(Source)}
    for name, settings in sources.items():
        if "path" not in settings or settings.keys() - known:
            raise InputError(
                f"The source {name} has the settings {sorted(settings)}. "
                f"It needs a path, and may have {sorted(known - {'path'})}."
            )
    return Mixture(
        {name: Source(**settings) for name, settings in sources.items()},
        passage_words=passage_words,
        swap_groups=swap_groups,
        group_statements=group_statements,
        keep_in_memory=keep_in_memory,
        earlier_model=earlier_model,
        tagger=tagger,
    )


@registry.schedules("spacy_metaphor.warmup_linear.v1")
def make_schedule(peak_rate: float, total_steps: int, warmup: float = 0.06) -> Iterable[float]:
    """Rise for the `warmup` share of training, then fall to zero."""
    return warmup_linear(peak_rate, round(warmup * total_steps), total_steps + 1)


# These two make a bare `nlp.initialize`, as `spacy debug data` calls it, act as in training. Alone,
# it would reset the frozen components, and read the optimiser's variables as plain text.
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
