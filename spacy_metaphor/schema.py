"""What a model gives for each token: named outputs, side by side in one row."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

# The pipe that reads an output.
Task = Literal["metaphor", "mwe"]
# One logit; one number from -1 to 1; or a logit for each label.
Kind = Literal["probability", "score", "classes"]
Floats = NDArray[np.float32]
Mask = NDArray[np.bool_]

# The name of the threshold of an output that has only one.
DEFAULT = "default"

MWE_CATEGORIES = ("VID", "LVC.full", "LVC.cause", "VPC.full", "VPC.semi", "IAV", "MVC")
# Stored corpora hold these by number, so add new ones at the end.
_SOURCE_DOMAINS = """
    NONE
    WAR HARM JOURNEY VEHICLE MOTION HEIGHT SPACE SIZE CONTAINER HANDLING FORCE RESTRAINT LINK
    BUILDING MACHINE BODY HEALTH LIFE PERSON RULE ANIMAL PLANT FOOD WATER FIRE LIGHT NATURE
    SIGHT SOUND SUBSTANCE CLOTH DIRT MONEY GAME ART SUPERNATURAL
"""
_TARGET_DOMAINS = """
    ECONOMY POLITICS SOCIETY PEOPLE PERSON LAW CONFLICT VALUES RELIGION EMOTION RELATIONSHIP
    MIND COMMUNICATION ARTS ILLNESS APPEARANCE LIFE DEATH TIME WORK EDUCATION SCIENCE TECHNOLOGY
    SPORT NATURE PLACE THING TROUBLE PROGRESS AMOUNT
"""
SOURCE_DOMAINS, TARGET_DOMAINS = tuple(_SOURCE_DOMAINS.split()), tuple(_TARGET_DOMAINS.split())
# How many tokens a target may stand from its image.
REACH = 40
# The outputs that say what an image means. They come together, after all the others.
MEANINGS = ("domain", "target", "target_domain", "vividness")


def sigmoid(logits: NDArray[Any]) -> NDArray[Any]:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=1, keepdims=True))
    return powers / powers.sum(axis=1, keepdims=True)


@dataclass(frozen=True)
class Output:
    name: str
    task: Task = "metaphor"
    kind: Kind = "probability"
    labels: tuple[str, ...] = ()
    thresholds: Mapping[str, float] = field(default_factory=dict)
    # What calibration does to the model's logits.
    scale: float = 1.0
    shift: float = 0.0

    @property
    def width(self) -> int:
        return len(self.labels) or 1

    @property
    def threshold(self) -> float:
        return self.thresholds.get(DEFAULT, 0.5)

    def calibrated(self, learnt: Mapping[str, Any]) -> "Output":
        """learnt: a further "scale" and "shift", and a "threshold" or named "thresholds"."""
        thresholds = {**self.thresholds, **learnt.get("thresholds", {})}
        if learnt.get("threshold") is not None:
            thresholds[DEFAULT] = learnt["threshold"]
        scale = learnt.get("scale", 1.0)
        shift = self.shift * scale + learnt.get("shift", 0.0)
        return replace(self, thresholds=thresholds, scale=self.scale * scale, shift=shift)

    def activate(self, columns: Floats) -> Floats:
        """From what the model gives to what gold holds: probabilities, or a score."""
        if self.kind == "score":
            return columns.clip(-1, 1)
        return softmax(columns) if self.kind == "classes" else sigmoid(columns)


# The outputs that the pipes can decode. A model may learn others, for a corpus's own scheme.
OUTPUTS = {
    output.name: output
    for output in (
        Output("metaphor"),
        Output("novelty", kind="score"),
        Output("mwe", "mwe", "classes", ("outside", "later", *MWE_CATEGORIES)),
        Output("phrase", thresholds={"bridge": 0.4}),
        Output(
            "idiom",
            "mwe",
            thresholds={"idiom": 0.1, "by-context": 0.3, "loose": 0.8, "passive": 0.25},
        ),
        Output(
            "word_class", kind="classes", labels=("OTHER", "NOUN", "VERB", "ADJ", "ADV", "PROPN")
        ),
        Output("domain", kind="classes", labels=SOURCE_DOMAINS),
        # The target's offset in tokens. 0 says that the text doesn't name it.
        Output("target", kind="classes", labels=tuple(map(str, range(-REACH, REACH + 1)))),
        Output("target_domain", kind="classes", labels=TARGET_DOMAINS),
        # 2 less than what users read.
        Output("vividness", kind="score"),
    )
}


@dataclass(frozen=True)
class Schema:
    outputs: tuple[Output, ...]
    language: str = "en"

    @classmethod
    def of(cls, names: Iterable[str]) -> "Schema":
        """A name that no pipe decodes gets a probability for each word."""
        return cls(tuple(OUTPUTS.get(name, Output(name)) for name in names))

    @classmethod
    def from_dict(cls, stored: Mapping[str, Any] | None) -> "Schema":
        """Format version 1 stored no schema, since it had only one."""
        if stored is None:
            return cls.of(FIRST_OUTPUTS)
        outputs = (Output(**each | {"labels": tuple(each["labels"])}) for each in stored["outputs"])
        return cls(tuple(outputs), stored["language"])

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __iter__(self) -> Iterator[Output]:
        return iter(self.outputs)

    def __contains__(self, name: str) -> bool:
        return name in self.columns

    def __getitem__(self, name: str) -> Output:
        return self.outputs[list(self.columns).index(name)]

    @cached_property
    def columns(self) -> dict[str, slice]:
        ends = np.cumsum([output.width for output in self]).tolist()
        return {o.name: slice(end - o.width, end) for o, end in zip(self, ends, strict=True)}

    @cached_property
    def width(self) -> int:
        return sum(output.width for output in self)

    def take(self, rows: Floats, name: str) -> Floats:
        """A view of one output's columns."""
        return rows[:, self.columns[name]]

    def activate(self, rows: Floats) -> Floats:
        return np.hstack([output.activate(self.take(rows, output.name)) for output in self])

    def only(self, names: Iterable[str]) -> "Schema":
        wanted = set(names)
        return replace(self, outputs=tuple(output for output in self if output.name in wanted))

    @cached_property
    def of_words(self) -> "Schema":
        """The outputs that are worth having for every word."""
        return self.only(self.columns.keys() - MEANINGS)

    @cached_property
    def of_images(self) -> "Schema":
        return self.only(MEANINGS)

    def word_classes(self, rows: Floats, words: Any = True) -> list[str]:
        """Each row's likeliest, "OTHER" outside the mask `words`, or "" with no such output."""
        if "word_class" not in self:
            return [""] * len(rows)
        best = (self.take(rows, "word_class").argmax(axis=1) * words).tolist()
        return list(map(self["word_class"].labels.__getitem__, best))

    def for_task(self, task: Task) -> "Schema":
        return self._by_task[task]

    @cached_property
    def _by_task(self) -> dict[Task, "Schema"]:
        return {task: self.only(o.name for o in self if o.task == task) for task in get_args(Task)}

    def places(self, part: "Schema") -> list[int]:
        """Where each of the part's columns lies in this schema's rows."""
        return [i for output in part for i in range(self.width)[self.columns[output.name]]]

    def calibrated(self, learnt: Mapping[str, Mapping[str, Any]]) -> "Schema":
        """With what calibration learnt for the named outputs."""
        return replace(self, outputs=tuple(o.calibrated(learnt.get(o.name, {})) for o in self))

    def rescale(self, rows: Floats) -> Floats:
        """From a model's logits to calibrated ones."""
        scales, shifts = self._scales_and_shifts
        return rows * scales + shifts

    @cached_property
    def _scales_and_shifts(self) -> Floats:
        pairs = [(output.scale, output.shift) for output in self for _ in range(output.width)]
        return np.array(pairs, dtype=np.float32).reshape(-1, 2).T


# What a model gives unless it says otherwise. A bare head gives its task's, as far as they fit.
FIRST_OUTPUTS = ("metaphor", "novelty", "mwe")
