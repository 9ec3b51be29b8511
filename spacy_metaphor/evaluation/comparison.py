"""Several pipelines side by side on the same gold."""

from collections.abc import Mapping, Sequence

from spacy.language import Language
from spacy.tokens import Doc

from .predictions import make_examples
from .tables import format_table, percent

_COLUMNS = {
    "spans_metaphor_p": "P",
    "spans_metaphor_r": "R",
    "spans_metaphor_f": "F1",
    "metaphor_accuracy": "Acc",
}


def compare_pipelines(pipelines: Mapping[str, Language], references: Sequence[Doc]) -> str:
    rows = [["", *_COLUMNS.values()]]
    for name, nlp in pipelines.items():
        scores = nlp.evaluate(make_examples(nlp, references))
        rows.append([name, *(percent(scores[key]) for key in _COLUMNS)])
    return format_table(rows)
