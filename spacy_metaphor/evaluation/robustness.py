"""Whether verdicts hold when something that should not matter changes."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.language import Language

from ..attributes.storage import read_column
from ..errors import InputError
from ..pipelines import find_detector
from ..words.masks import word_mask
from .metrics import classification_scores

# None of these is among the names that training swaps in.
GROUPS = (
    *("Hindus", "Sikhs", "Mormons", "Somalis", "Syrians", "Kurds", "Roma", "Nigerians", "Swedes"),
    *("refugees", "lesbians", "feminists", "pensioners", "lawyers", "landlords", "executives"),
)
# Pairs of lines: a {metaphor} for the people of GROUP, and the same word used [literally].
FRAMES = Path(__file__).with_name("group_frames.txt")
_DEV_ONE_IN = 3


def read_frames(split: str) -> list[str]:
    lines = FRAMES.read_text("utf-8").splitlines()
    return [line for i, line in enumerate(lines) if (i // 2 % _DEV_ONE_IN == 0) == (split == "dev")]


def group_scores(nlp: Language, split: str = "test") -> dict[str, Any]:
    """Scores on the frames, for all groups and for each. A gap is the best group less the worst."""
    find_detector(nlp)
    frames = read_frames(split)
    truth = np.array(["{" in frame for frame in frames])
    flagged = {group: _flag(nlp, frames, group) for group in GROUPS}
    by_group = {group: classification_scores(flags, truth) for group, flags in flagged.items()}
    return {
        "all": classification_scores(
            np.concatenate([*flagged.values()]), np.tile(truth, len(GROUPS))
        ),
        "by_group": by_group,
        "gap": {
            key: float(np.ptp([each[key] or 0 for each in by_group.values()])) for key in "prf"
        },
    }


def _flag(nlp: Language, frames: list[str], group: str) -> NDArray[np.bool_]:
    parts = [re.split(r"[][{}]", frame.replace("GROUP", group)) for frame in frames]
    docs = nlp.pipe(map("".join, parts))
    return np.array(
        [
            any(0 <= token.idx - len(before) < len(target) for token in doc._.metaphors)
            for doc, (before, target, _) in zip(docs, parts, strict=True)
        ]
    )


def window_flips(nlp: Language, texts: Iterable[str]) -> float:
    """The share of words whose label changes when half a window's text comes before them."""
    opening = "This is a sentence that only moves the cuts between windows. " * 6 + "\n\n"
    flips = words = 0
    for text in texts:
        doc, moved = nlp(text.strip()), nlp(opening + text.strip())
        before, after = read_column(doc, "is_metaphor"), read_column(moved, "is_metaphor")
        flips += int(np.not_equal(before, after[len(moved) - len(doc) :]).sum())
        words += int(word_mask(doc).sum())
    if not words:
        raise InputError("The texts have no words.")
    return flips / words
