"""Several pipelines side by side on the same gold."""

from collections.abc import Mapping, Sequence
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc

from ..attributes.metaphors import has_phrases
from ..components import gold
from ..components.detector import MetaphorDetector
from ..errors import InputError
from ..pipelines import find_pipe
from .metaphors import report_phrases
from .predictions import annotate, make_examples
from .tables import format_table, percent

_COLUMNS = {
    "spans_metaphor_p": "P",
    "spans_metaphor_r": "R",
    "spans_metaphor_f": "F1",
    "metaphor_accuracy": "Acc",
    "phrase_f": "Phrase F1",
}


def score_pipeline(nlp: Language, references: Sequence[Doc], step: str = "") -> dict[str, Any]:
    """The detector's scores as `spacy evaluate` names them, and "phrase_f" if phrases have gold."""
    detector = find_pipe(nlp, MetaphorDetector)
    if detector is None:
        raise InputError("The pipeline has no metaphor_detector.")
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
