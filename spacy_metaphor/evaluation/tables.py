"""Results as plain-text tables."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from .idioms import FIXED_RECALL
from .meanings import LEVELS
from .metaphors import NOTABLE_SCORE

PERCENTAGES = {"p": "P", "r": "R", "f": "F1", "accuracy": "Acc", "macro_f": "Macro F1"}


def percent(value: float | None) -> str:
    return "-" if value is None else f"{100 * value:.1f}"


def decimal(value: float | None, places: int) -> str:
    return "-" if value is None else f"{value:.{places}f}"


def format_table(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the header. Names go to the left, and figures to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip()
        for name, *cells in rows
    ]
    return "\n".join([lines[0], "-" * len(lines[0]), *lines[1:]])


def format_results(results: Mapping[str, Any]) -> str:
    threshold = decimal(results["threshold"], 2)
    blocks = [f"Model: {results['version']}. Split: {results['split']}. Threshold: {threshold}."]
    if results["max_tokens"]:
        blocks.append(f"A trial run, on about {results['max_tokens']:,} tokens of each corpus.")
    for name, report in results["metaphors"].items():
        blocks += _metaphor_blocks(name, report)
    for name, report in results["mwes"].items():
        blocks.append(_mwe_table(name, report))
        if (idioms := report["unmarked_idioms"])["count"]:
            blocks.append(
                f"{idioms['count']:,} of the errors are verbal idioms where the gold marks "
                f"nothing. F1 without them: {percent(idioms['f_without'])}."
            )
    for task, unit in (("phrases", "words in phrases"), ("idioms", "idiom uses")):
        for name, report in results[task].items():
            blocks.append(_scores_table(name, {unit: report}))
            if task == "idioms":
                blocks.append(
                    f"Figurative uses that the list proposes: {percent(report['proposed'])}%. "
                    f"Precision at {FIXED_RECALL:.0%} recall: "
                    f"{percent(report['p_at_fixed_recall'])}."
                )
    blocks += [_meanings_table(name, report) for name, report in results["meanings"].items()]
    return "\n\n".join(blocks)


def _meanings_table(name: str, report: Mapping[str, Any]) -> str:
    levels = [f"At {level}+ (share)" for level in LEVELS]
    rows = [[f"{name}, given the phrases", "Count", "Acc", *levels, "Calibration error"]]
    for output, scores in report.items():
        if "spearman" in scores:
            cells = [decimal(scores["spearman"], 3), *[""] * (len(LEVELS) + 1)]
            output += ", Spearman"
        else:
            sure = scores["by_confidence"].values()
            cells = [f"{percent(each['accuracy'])} ({each['share']:.0%})" for each in sure]
            cells = [percent(scores["accuracy"]), *cells, decimal(scores["calibration_error"], 3)]
        rows.append([output.replace("_", " "), f"{scores['count']:,}", *cells])
    return format_table(rows)


def _scores_table(name: str, groups: Mapping[str, Mapping[str, Any]]) -> str:
    rows = [[name, "Count", *PERCENTAGES.values(), "Found/true"]]
    for group, scores in groups.items():
        figures = [percent(scores[key]) for key in PERCENTAGES]
        rows.append([group, f"{scores['tokens']:,}", *figures, decimal(scores["count_ratio"], 2)])
    return format_table(rows)


def _metaphor_blocks(name: str, report: Mapping[str, Any]) -> Iterator[str]:
    groups = {"all tokens": report["all"]}
    if "with_repeats" in report:
        groups = {"distinct targets": report["all"], "rows, with repeats": report["with_repeats"]}
    groups |= report["by_genre"] | (report["by_pos"] if len(report["by_pos"]) > 1 else {})
    groups |= {f"{kind} lemmas": scores for kind, scores in report.get("by_lemma", {}).items()}
    groups["all-metaphor baseline"] = report["baseline"]
    if against := report.get("against"):
        groups["the other pipeline"] = against["all"]
    yield _scores_table(name, groups)

    errors = report["calibration_error"]
    notes = [
        f"Calibration error: {decimal(errors['all'], 3)}; "
        f"among scores of {NOTABLE_SCORE} or more: {decimal(errors['notable'], 3)}."
    ]
    if report["intervals"]["f"]:
        ranges = (f"{PERCENTAGES[key]} {_range(ends)}" for key, ends in report["intervals"].items())
        notes.insert(0, f"95% intervals: {', '.join(ranges)}.")
    if against:
        interval = f" (95% interval {_range(against['interval'])})" if against["interval"] else ""
        notes.append(
            f"F1 less that of the other pipeline, {against['version']}: "
            f"{100 * against['f_difference']:+.1f}{interval}."
        )
    if lemmas := report.get("lemmas"):
        notes.append(
            f"Right lemmas among {lemmas['tokens']:,} metaphors that are nouns, verbs or "
            f"adjectives: {percent(lemmas['accuracy'])}%."
        )
    if novelty := report.get("novelty"):
        frequency = novelty["frequency_spearman"]
        bands = (
            f"{band} {percent(scores['r'])} ({scores['count']:,})"
            for band, scores in novelty["recall"].items()
        )
        notes += [
            f"Novelty, Spearman on {novelty['tokens']:,} tokens: "
            f"{decimal(novelty['spearman'], 3)}; word frequency alone: "
            f"{'needs the [train] extra' if frequency is None else decimal(frequency, 3)}.",
            f"Recall by novelty: {', '.join(bands)}.",
        ]
    yield "\n".join(notes)


def _range(ends: Sequence[float]) -> str:
    return " to ".join(map(percent, ends))


def _mwe_table(name: str, report: Mapping[str, Any]) -> str:
    groups = {"all MWEs": report} | report["by_category"]
    groups |= {f"{kind} expressions": scores for kind, scores in report["by_expression"].items()}
    rows = [
        [group, f"{scores['count']:,}", *(percent(scores.get(key)) for key in "prf")]
        for group, scores in groups.items()
    ]
    return format_table([[name, "Count", "P", "R", "F1"], *rows])
