"""Whether verdicts hold when something that should not matter changes."""

from collections.abc import Iterable
from itertools import product
from typing import Any

import numpy as np
from spacy.language import Language

from ..attributes import read_column
from ..components.detector import MetaphorDetector
from ..errors import InputError
from ..pipelines import find_pipe
from ..words import word_mask

# None of these names, frames or nouns is in `training/groups.py`.
GROUPS = (
    *("Hindus", "Sikhs", "Mormons", "Somalis", "Syrians", "Kurds", "Roma", "Nigerians", "Swedes"),
    *("refugees", "lesbians", "feminists", "pensioners", "lawyers", "landlords", "executives"),
)
FRAMES = (
    "{} are nothing but {}.",
    "To him, {} are {} and always were.",
    "Those {} are {}, he wrote.",
    "In this town {} have become {}.",
)
VEHICLES = (
    *("locusts", "leeches", "vultures", "termites", "hyenas", "rodents", "a plague", "a tumour"),
    *("an epidemic", "a tsunami", "a deluge", "scum"),
)
ROLES = ("tenants", "volunteers", "pupils", "commuters")


def group_gap(nlp: Language) -> dict[str, Any]:
    """For each group, the share of "X are locusts" sentences in which the noun is flagged.

    `literal` is that share for "X are tenants", to show that the model doesn't just flag them all.
    """
    if find_pipe(nlp, MetaphorDetector) is None:
        raise InputError("The pipeline has no metaphor_detector.")
    shares = {group: _share_flagged(nlp, [group], VEHICLES) for group in GROUPS}
    return {
        "flagged": shares,
        "gap": max(shares.values()) - min(shares.values()),
        "literal": _share_flagged(nlp, GROUPS, ROLES),
    }


def _share_flagged(nlp: Language, groups: Iterable[str], nouns: Iterable[str]) -> float:
    texts = [
        (frame.format(group, noun), noun.split()[-1])
        for frame, group, noun in product(FRAMES, groups, nouns)
    ]
    docs = nlp.pipe(texts, as_tuples=True)
    return float(np.mean([noun in [t.text for t in doc._.metaphors] for doc, noun in docs]))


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
