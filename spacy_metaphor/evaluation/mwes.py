"""Everything that is measured on a corpus of MWE labels."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example

from ..attributes.expressions import get_idioms, has_idioms
from ..components import gold
from ..components.scorers import predicted_mwes, score_mwes

# As in the PARSEME shared tasks, an expression is its lemmas, in any order.
Expression = tuple[str, ...]


def labelled_expressions(docs: Iterable[Doc]) -> set[Expression]:
    return {_expression(doc, mwe) for doc in docs for mwe in gold.get_mwes(doc) or ()}


def report_mwes(examples: Sequence[Example], seen: set[Expression]) -> dict[str, Any]:
    """PARSEME's MWE-based scores. An MWE is found if its words are right, whatever its category."""
    by_category, by_expression = defaultdict(list), defaultdict(list)
    lenient, unmarked = PRFScore(), 0
    for example in examples:
        found = {mwe.indices for mwe in predicted_mwes(example)}
        if (truth := gold.get_mwes(example.reference)) is None:
            continue
        idioms = found & _unmarked_idioms(example, truth)
        lenient.score_set(found - idioms, {mwe.indices for mwe in truth})
        unmarked += len(idioms)
        for mwe in truth:
            by_category[mwe.category].append(mwe.indices in found)
            if seen:
                group = "seen" if _expression(example.reference, mwe) in seen else "unseen"
                by_expression[group].append(mwe.indices in found)
    scores = score_mwes(examples)
    return {
        "count": sum(map(len, by_category.values())),
        **{name: scores[f"spans_{gold.MWE_KEY}_{name}"] for name in "prf"},
        "unmarked_idioms": {"count": unmarked, "f_without": lenient.fscore},
        "by_category": _recall(by_category),
        "by_expression": _recall(by_expression),
    }


def _unmarked_idioms(example: Example, truth: list[gold.GoldMWE]) -> set[tuple[int, ...]]:
    """The idioms found where the gold marks nothing. PARSEME leaves out many real ones."""
    if not has_idioms(example.predicted):
        return set()
    marked = {i for mwe in truth for i in mwe.indices}
    idioms = [([token.i for token in idiom.tokens], "") for idiom in get_idioms(example.predicted)]
    moved = gold.move_mwes(idioms, *gold.overlaps(example)) if idioms else ()
    return {idiom.indices for idiom in moved if marked.isdisjoint(idiom.indices)}


def _expression(doc: Doc, mwe: gold.GoldMWE) -> Expression:
    return tuple(sorted(doc[i].lemma_.lower() for i in mwe.indices))


def _recall(groups: dict[str, list[bool]]) -> dict[str, dict[str, float]]:
    return {
        name: {"count": len(hits), "r": sum(hits) / len(hits)}
        for name, hits in sorted(groups.items())
    }
