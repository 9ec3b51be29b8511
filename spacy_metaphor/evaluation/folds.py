"""The mean and spread of cross-validation."""

from collections.abc import Mapping, Sequence
from operator import itemgetter
from statistics import mean, stdev
from typing import Any

from .tables import PERCENTAGES, format_table, percent

PROTOCOLS = {
    "last_epoch": "last epoch",
    "best_epoch_on_test": "best epoch, chosen on test data",
    "baseline": "all-metaphor baseline",
}


def summarise_folds(results: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """The headline is the last epoch. The best epoch by F1 is MisNet's paper's protocol."""
    protocols = {
        "last_epoch": [result["epochs"][-1] for result in results],
        "best_epoch_on_test": [max(result["epochs"], key=itemgetter("f")) for result in results],
        "baseline": [result["baseline"] for result in results],
    }
    summary = {
        name: {key: _spread([scores[key] for scores in folds]) for key in PERCENTAGES}
        for name, folds in protocols.items()
    }
    return {**summary, "folds": list(results)}


def format_summary(summary: Mapping[str, Any]) -> str:
    rows = [[f"{len(summary['folds'])} folds, mean ± standard deviation", *PERCENTAGES.values()]]
    for name, label in PROTOCOLS.items():
        spreads = (summary[name][key] for key in PERCENTAGES)
        rows.append([label, *(f"{percent(s['mean'])} ± {percent(s['sd'])}" for s in spreads)])
    return format_table(rows)


def _spread(values: Sequence[float]) -> dict[str, float | None]:
    return {"mean": mean(values), "sd": stdev(values) if len(values) > 1 else None}
