"""The corpus reader and the schedule that the configs name."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from spacy.util import registry
from thinc.api import warmup_linear


@registry.readers("spacy_metaphor.Stream.v1")
def make_stream(
    paths: dict[str, str | None],
    passage_words: int = 400,
    swap_groups: float = 0.0,
    group_statements: int = 0,
    keep_in_memory: bool = False,
) -> Any:
    """Shuffled passages from .spacy and silver files, or folders of them, under any names."""
    from .stream import Stream

    return Stream(
        [Path(path) for path in paths.values() if path],
        passage_words=passage_words,
        swap_groups=swap_groups,
        group_statements=group_statements,
        keep_in_memory=keep_in_memory,
    )


@registry.schedules("spacy_metaphor.warmup_linear.v1")
def make_schedule(peak_rate: float, total_steps: int, warmup: float = 0.06) -> Iterable[float]:
    """Rise for the `warmup` share of training, then fall to zero."""
    return warmup_linear(peak_rate, round(warmup * total_steps), total_steps + 1)
