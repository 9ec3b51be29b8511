"""What a user asks of a run, and the record of what was then in force."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError

# By default, a domain or target counts only if it is more likely right than wrong.
LIKELY = 0.5
_RANGES = {
    "threshold": (0, 1),
    "phrase_threshold": (0, 1),
    "min_novelty": (-1, 1),
    "min_vividness": (1, 3),
    "min_confidence": (0, 1),
}
_OUTPUT_NAMES = {"meanings": "targets or vividness"}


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
    near: str | None = None
    min_vividness: float | None = None
    min_confidence: float | None = None
    corrections: str | Path | Sequence[str | Path] | None = None  # Corrected sheets.
    architecture: str | None = None

    def __post_init__(self) -> None:
        for name, (least, most) in _RANGES.items():
            value = getattr(self, name)
            if value is not None and not least <= value <= most:
                raise InputError(f"{option(name)} runs from {least} to {most}, but it is {value}.")
        if self.replace_domains and not self.domains:
            raise InputError("--replace-domains needs a lexicon of your own: give --domains too.")
        if self.about is not None and self.near is not None:
            raise InputError("Give the topic to --about or to --near, not to both.")

    @property
    def sheets(self) -> list[Path]:
        given = self.corrections or ()
        return list(map(Path, [given] if isinstance(given, str | Path) else given))

    @property
    def files(self) -> list[Path]:
        """The user's own, which no output may replace."""
        return [*self.sheets, *(Path(each) for each in (self.idioms, self.domains) if each)]


class Provenance(NamedTuple):
    """The model and settings in force, to cite beside results."""

    model: str
    threshold: float
    content_words_only: bool
    min_novelty: float | None
    phrase_threshold: float | None  # None if the model has no phrases.
    domain_lexicon: str
    idiom_list: str | None  # None if it has no idioms.
    about: str | None
    onnxruntime: str | None  # Scores differ between its versions.
    meanings: bool = False  # Whether it gives targets, vividness and confidences.
    near: str | None = None
    min_vividness: float | None = None
    min_confidence: float | None = None
    corrections: str | None = None

    @property
    def topic(self) -> str | None:
        return self.near if self.about is None else self.about

    def gives(self, output: str) -> bool:
        """Whether the model finds "words", "phrases", "idioms" or "meanings" at all."""
        signs = {"phrases": self.phrase_threshold, "idioms": self.idiom_list}
        return self.meanings if output == "meanings" else signs.get(output, True) is not None

    def require(self, output: str, wanted: str, advice: str = "") -> None:
        if not self.gives(output):
            raise InputError(
                f"The model {self.model} has no output for {_OUTPUT_NAMES.get(output, output)}, so "
                f"{wanted} can't be used. Score the texts with the bundled model{advice}."
            )


def option(setting: str) -> str:
    return f"--{setting.replace('_', '-')}"
