"""What a user asks of a run, and the record of what was then in force."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError


@dataclass(frozen=True)
class Settings:
    """Which model to run and what to count as a metaphor. The defaults are the model's own."""

    model: str | Path | None = None
    threshold: float | None = None
    content_words_only: bool = False
    min_novelty: float | None = None
    threads: int | None = None
    phrase_threshold: float | None = None
    idioms: str | Path | None = None  # A list to find besides ours.
    domains: str | Path | None = None  # A lexicon that extends ours, or replaces it.
    replace_domains: bool = False
    about: str | None = None  # Topic words, as "econom*,inflation".

    def __post_init__(self) -> None:
        for name, least in (("threshold", 0), ("phrase_threshold", 0), ("min_novelty", -1)):
            value = getattr(self, name)
            if value is not None and not least <= value <= 1:
                option = name.replace("_", "-")
                raise InputError(f"--{option} runs from {least} to 1, but it is {value}.")
        if self.replace_domains and not self.domains:
            raise InputError("--replace-domains needs a lexicon of your own: give --domains too.")


class Provenance(NamedTuple):
    """The model and settings in force, to cite beside results."""

    model: str
    threshold: float
    content_words_only: bool
    min_novelty: float | None
    phrase_threshold: float | None  # None if the model has no phrases.
    domain_lexicon: str
    idiom_list: str | None
    about: str | None
    onnxruntime: str | None  # Scores differ between its versions.
