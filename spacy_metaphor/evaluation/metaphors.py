"""Everything that is measured on a corpus of metaphor labels, for words or phrases."""

import re
from collections.abc import Iterable
from importlib.util import find_spec
from typing import Any

import numpy as np
from spacy.tokens import Doc
from spacy.training import Example

from ..attributes.metaphors import get_phrases
from ..components import gold
from ..words.masks import word_mask
from .metrics import calibration_error, classification_scores, f_difference, intervals, spearman
from .predictions import Table

PAPER_POS = ("VERB", "ADJ", "ADV", "NOUN")
INFLECTED = ("NOUN", "VERB", "ADJ")
# Most scores are near 0 and easily right, which hides the error among the rest.
NOTABLE_SCORE = 0.1
# Each band is above its first number, and up to its second.
NOVELTY_BANDS = {
    "worn": (-np.inf, -gold.FRESH),
    "fairly worn": (-gold.FRESH, 0),
    "fairly fresh": (0, gold.FRESH),
    "fresh": (gold.FRESH, np.inf),
}


def labelled_lemmas(docs: Iterable[Doc]) -> set[str]:
    return {
        doc[i].lemma_.lower()
        for doc in docs
        for i in np.flatnonzero(~np.isnan(gold.get_metaphors(doc))).tolist()
    }


def report_metaphors(rows: Table, seen_lemmas: set[str]) -> dict[str, Any]:
    """Scores count each token once, except `with_repeats`, which counts the corpus's rows."""
    table = _where(rows, ~rows.is_repeat)
    notable = _where(table, table.score >= NOTABLE_SCORE)
    report: dict[str, Any] = {
        "all": _scores(table),
        "intervals": intervals(table),
        "baseline": classification_scores(np.ones_like(table.truth), table.truth),
        "by_genre": _scores_by(table, table.genre, sorted(set(table.genre) - {""})),
        "by_pos": _scores_by(table, table.pos, PAPER_POS),
        "calibration_error": {
            "all": calibration_error(table.score, table.truth),
            "notable": calibration_error(notable.score, notable.truth),
        },
    }
    if len(rows) > len(table):
        report["with_repeats"] = _scores(rows)
    if seen_lemmas:
        seen = np.where([lemma in seen_lemmas for lemma in _lemmas(table)], "seen", "unseen")
        report["by_lemma"] = _scores_by(table, seen, ("seen", "unseen"))
    lemmatised = _where(table, table.truth & np.isin(table.pos, INFLECTED) & (table.lemma != ""))
    if len(lemmatised):
        right = lemmatised.found_lemma == lemmatised.lemma
        report["lemmas"] = {"tokens": len(right), "accuracy": float(right.mean())}
    if len(scored := _where(table, ~np.isnan(table.true_novelty))):
        report["novelty"] = _novelty(scored)
    return report


def _lemmas(table: Table) -> Iterable[str]:
    """The corpus's own or, if it gives none, the pipeline's, less any mark that opens the word."""
    if any(table.lemma):
        return table.lemma
    return [re.sub(r"^\W+", "", lemma) for lemma in table.found_lemma]


def _where(table: Table, mask: np.ndarray) -> Table:
    return table[mask].view(np.recarray)


def compare_metaphors(rows: Table, other: Table) -> dict[str, Any]:
    """Another pipeline's scores on the same items, and how far the first one's F1 is ahead."""
    table, other = (_where(each, ~each.is_repeat) for each in (rows, other))
    ours, theirs = _scores(table), _scores(other)
    return {
        "all": theirs,
        "f_difference": (ours["f"] or 0) - (theirs["f"] or 0),
        "interval": f_difference(table, other),
    }


def _scores(table: Table) -> dict[str, float | None]:
    return classification_scores(table.flagged, table.truth)


def _scores_by(table: Table, column: np.ndarray, values: Iterable[str]) -> dict[str, Any]:
    return {value: _scores(_where(table, column == value)) for value in values if value in column}


def _novelty(table: Table) -> dict[str, Any]:
    recall = {}
    for name, (low, high) in NOVELTY_BANDS.items():
        band = table.truth & (low < table.true_novelty) & (table.true_novelty <= high)
        if band.any():
            recall[name] = {"count": int(band.sum()), "r": float(table.flagged[band].mean())}
    return {
        "tokens": len(table),
        "spearman": spearman(table.novelty, table.true_novelty),
        "frequency_spearman": _frequency_spearman(table),
        "recall": recall,
    }


def _frequency_spearman(table: Table) -> float | None:
    """How well rarity alone ranks novelty. None without the [train] extra."""
    if find_spec("wordfreq") is None:
        return None
    from wordfreq import word_frequency

    rarity = np.array([-word_frequency(text, "en") for text in table.text])
    return spearman(rarity, table.true_novelty)


def report_phrases(examples: Iterable[Example]) -> dict[str, Any]:
    """Scored over their words: readers seldom agree on where a phrase begins and ends."""
    found, truth = [], []
    for example in examples:
        labels = gold.get_targets(example.reference, gold.PHRASE_KEY)
        if labels is None:
            continue
        inside = np.zeros(len(example.predicted))
        for phrase in get_phrases(example.predicted):
            inside[phrase.start : phrase.end] = 1
        counted = ~np.isnan(labels) & word_mask(example.reference)
        found += (gold.to_reference(example, inside) >= 0.5)[counted].tolist()
        truth += (labels >= 0.5)[counted].tolist()
    return classification_scores(np.array(found, dtype=bool), np.array(truth, dtype=bool))
