"""Several pipelines side by side on the same gold."""

from collections.abc import Mapping, Sequence

from spacy.language import Language
from spacy.tokens import Doc

from ..attributes import has_phrases
from ..components import gold
from .phrases import report_phrases
from .predictions import annotate, make_examples
from .tables import format_table, percent

_COLUMNS = {
    "spans_metaphor_p": "P",
    "spans_metaphor_r": "R",
    "spans_metaphor_f": "F1",
    "metaphor_accuracy": "Acc",
}


def compare_pipelines(pipelines: Mapping[str, Language], references: Sequence[Doc]) -> str:
    has_phrase_gold = any(gold.PHRASE_KEY in doc.spans for doc in references)
    rows = [["", *_COLUMNS.values(), *["Phrase F1"] * has_phrase_gold]]
    for name, nlp in pipelines.items():
        scores = nlp.evaluate(make_examples(nlp, references))
        rows.append([name, *(percent(scores[key]) for key in _COLUMNS)])
        if has_phrase_gold:
            examples = list(annotate(nlp, make_examples(nlp, references)))
            rows[-1].append(
                percent(report_phrases(examples)["f"] if has_phrases(examples[0].x) else None)
            )
    return format_table(rows)
