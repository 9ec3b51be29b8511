"""A pipeline's scores: beside another's, and in the `meta` that `spacy package` prints."""

from collections.abc import Mapping, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..attributes.metaphors import has_phrases
from ..components import gold
from ..pipelines import find_detector
from .metaphors import report_phrases
from .predictions import annotate, make_examples
from .tables import format_table, percent

_NOTE = "The metaphor scores were measured on "
_NOT_RESCORED = "All scores were measured before the weights were rounded to int8."
_SHOWN = ("spans_metaphor_p", "spans_metaphor_r", "spans_metaphor_f", "metaphor_accuracy")
_COLUMNS = {
    "spans_metaphor_p": "P",
    "spans_metaphor_r": "R",
    "spans_metaphor_f": "F1",
    "metaphor_accuracy": "Acc",
    "phrase_f": "Phrase F1",
}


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


def score_pipeline(nlp: Language, references: Sequence[Doc], step: str = "") -> dict[str, Any]:
    """The detector's scores as `spacy evaluate` names them, and "phrase_f" if phrases have gold."""
    detector = find_detector(nlp)
    examples = make_examples(nlp, references)
    has_phrase_gold = any(gold.PHRASE_KEY in doc.spans for doc in references)
    for example in () if has_phrase_gold else examples:
        gold.want_only_labelled(example)
    examples = list(annotate(nlp, examples, step=step))
    scores = detector.score(examples)
    if has_phrase_gold:
        scores["phrase_f"] = report_phrases(examples)["f"] if has_phrases(examples[0].x) else None
    return scores


def format_comparison(scores: Mapping[str, Mapping[str, Any]]) -> str:
    keys = [key for key in _COLUMNS if any(key in each for each in scores.values())]
    rows = [[name, *(percent(each[key]) for key in keys)] for name, each in scores.items()]
    return format_table([["", *map(_COLUMNS.__getitem__, keys)], *rows])
