"""The corpus reader and the schedule that the configs name."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from spacy.util import registry
from thinc.api import warmup_linear

from ..errors import InputError


@registry.readers("spacy_metaphor.Stream.v1")
def make_stream(
    paths: dict[str, str | None],
    passage_words: int = 400,
    swap_groups: float = 0.0,
    group_statements: int = 0,
    keep_in_memory: bool = False,
) -> Any:
    """Shuffled passages from .spacy and silver files, or folders of them, under any names."""
    from .mixture import Mixture, Source

    return Mixture(
        {name: Source(path) for name, path in paths.items()},
        passage_words=passage_words,
        swap_groups=swap_groups,
        group_statements=group_statements,
        keep_in_memory=keep_in_memory,
    )


@registry.readers("spacy_metaphor.Mixture.v1")
def make_mixture(
    sources: dict[str, dict[str, Any]],
    passage_words: int = 400,
    swap_groups: float = 0.0,
    group_statements: int = 0,
    earlier_model: str = "bundled",
    tagger: str = "en_core_web_sm",
) -> Any:
    """The same, with an amount, a weight and the outputs that it teaches for each source."""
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
        earlier_model=earlier_model,
        tagger=tagger,
    )


@registry.schedules("spacy_metaphor.warmup_linear.v1")
def make_schedule(peak_rate: float, total_steps: int, warmup: float = 0.06) -> Iterable[float]:
    """Rise for the `warmup` share of training, then fall to zero."""
    return warmup_linear(peak_rate, round(warmup * total_steps), total_steps + 1)
