"""The scores in a pipeline's `meta`, which `spacy package` prints in its README."""

from collections.abc import Mapping
from typing import Any

from spacy.language import Language

_NOTE = "The metaphor scores were measured on "
_NOT_RESCORED = "All scores were measured before the weights were rounded to int8."
_SHOWN = ("spans_metaphor_p", "spans_metaphor_r", "spans_metaphor_f", "metaphor_accuracy")


def record_scores(nlp: Language, scores: Mapping[str, Any], source: str) -> None:
    """Replace the detector's scores, and say what they were measured on. Other pipes' stay."""
    # The README would print a loss as a percentage. Training writes 0 for what it didn't measure.
    others = {
        name: score
        for name, score in nlp.meta.get("performance", {}).items()
        if score and "metaphor" not in name and not name.endswith("_loss")
    }
    own = {name: scores[name] for name in _SHOWN if scores.get(name) is not None}
    nlp.meta["performance"] = own | others
    stale = _NOTE if others else (_NOTE, _NOT_RESCORED)
    notes = [each for each in _notes(nlp) if not each.startswith(stale)]
    nlp.meta["notes"] = "\n\n".join([*notes, f"{_NOTE}{source}."] if own else notes)


def exported_scores(nlp: Language) -> dict[str, Any]:
    """The part of a trained pipeline's `meta` that its export inherits."""
    scores = {
        name: score
        for name, score in nlp.meta.get("performance", {}).items()
        if name in _SHOWN or (score and name.startswith("spans_mwe_"))
    }
    notes = "\n\n".join([*_notes(nlp), _NOT_RESCORED])
    return {"performance": scores, "notes": notes} if scores else {}


def _notes(nlp: Language) -> list[str]:
    return [each for each in nlp.meta.get("notes", "").split("\n\n") if each]
