"""Everything that is measured on a corpus of MWE labels."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from spacy.tokens import Doc
from spacy.training import Example

from ..components import gold
from ..components.scorers import predicted_mwes, score_mwes

# As in the PARSEME shared tasks, an expression is its lemmas, in any order.
Expression = tuple[str, ...]


def labelled_expressions(docs: Iterable[Doc]) -> set[Expression]:
    return {_expression(doc, mwe) for doc in docs for mwe in gold.get_mwes(doc) or ()}


def report_mwes(examples: Sequence[Example], seen: set[Expression]) -> dict[str, Any]:
    """PARSEME's MWE-based scores. An MWE is found if its words are right, whatever its category."""
    by_category, by_expression = defaultdict(list), defaultdict(list)
    for example in examples:
        found = {mwe.indices for mwe in predicted_mwes(example)}
        for mwe in gold.get_mwes(example.reference) or ():
            by_category[mwe.category].append(mwe.indices in found)
            if seen:
                group = "seen" if _expression(example.reference, mwe) in seen else "unseen"
                by_expression[group].append(mwe.indices in found)
    scores = score_mwes(examples)
    return {
        "count": sum(map(len, by_category.values())),
        **{name: scores[f"spans_{gold.MWE_KEY}_{name}"] for name in "prf"},
        "by_category": _recall(by_category),
        "by_expression": _recall(by_expression),
    }


def _expression(doc: Doc, mwe: gold.GoldMWE) -> Expression:
    return tuple(sorted(doc[i].lemma_.lower() for i in mwe.indices))


def _recall(groups: dict[str, list[bool]]) -> dict[str, dict[str, float]]:
    return {
        name: {"count": len(hits), "r": sum(hits) / len(hits)}
        for name, hits in sorted(groups.items())
    }
