"""What a corrected sheet says of the model, and how far two coders' sheets agree."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from math import nan, sqrt
from pathlib import Path
from typing import NamedTuple

from ..drafts import open_whole, refuse_existing
from ..errors import InputError, require_extra
from .estimates import Estimate
from .result_files import as_csv
from .sheets import Line, read_sheet
from .study import refuse_inputs
from .writing.spreadsheet import as_cells, start_sheet

ALL = "(all)"
_Z = 1.95996
_DRAWN = re.compile(r"random (\d+) of (\d+), seed -?\d+")
_CODED = ("label", "wording", "domain", "target", "target_domain")


class Precision(NamedTuple):
    right: int
    checked: int

    @property
    def estimate(self) -> Estimate:
        """With Wilson's 95% interval."""
        right, n = self
        middle = (right + _Z**2 / 2) / (n + _Z**2)
        margin = _Z * sqrt(right * (n - right) / n + _Z**2 / 4) / (n + _Z**2)
        return Estimate(right / n, max(middle - margin, 0), min(middle + margin, 1))


class SheetCheck(NamedTuple):
    """A line is right if the user kept it, and left the model's answer as it was."""

    domains: dict[str, Precision]  # By the model's domain, and for all together under "(all)".
    others: dict[str, Precision]  # Of "label", "target" and "target_domain".
    added: int
    knows_changes: bool  # Whether the sheet keeps the model's domains beside the user's.
    is_random: bool
    drawn: str  # Why the rows are, or are not, a random sample.


class Agreement(NamedTuple):
    agreed: int
    rows: int
    kappa: float  # NaN if both coders gave one answer throughout.


def check_sheet(sheet: str | Path) -> SheetCheck:
    """The model's precision in each domain, by a sheet of findings that the user has corrected."""
    lines = read_sheet(Path(sheet))
    own = _by_place(line for line in lines if line.label is not None).values()
    # --all-words lists what the model did not flag too.
    judged = [line for line in own if line.cells.get("phrase_id", "flagged")]
    if not judged:
        raise InputError(f"{sheet}: no row has a label. Give 1 to keep it, or 0 to reject it.")
    domains: dict[str, list[bool]] = defaultdict(list)
    others: dict[str, list[bool]] = defaultdict(list)
    for line in judged:
        others["label"].append(bool(line.label))
        for column in ("domain", "target", "target_domain"):
            hers = line.given(column)
            said = line.cells.get(f"model_{column}", hers)
            is_right = bool(line.label) and (hers or "").lower() == (said or "").lower()
            if column == "domain" and said:
                domains[said.upper()].append(is_right)
            elif column != "domain" and line.label and hers is not None:
                others[column].append(is_right)
    domains = dict(sorted(domains.items(), key=lambda pair: (-len(pair[1]), pair[0])))
    if len(domains) > 1:
        domains[ALL] = [verdict for each in domains.values() for verdict in each]
    by_domain, by_column = (
        {name: Precision(sum(verdicts), len(verdicts)) for name, verdicts in each.items()}
        for each in (domains, others)
    )
    added = sum(bool(line.label) for line in lines) - sum(bool(line.label) for line in own)
    return SheetCheck(
        by_domain, by_column, added, "model_domain" in judged[0].cells, *_describe_draw(judged)
    )


def _by_place(lines: Iterable[Line]) -> dict[tuple[str, int, int], Line]:
    """The rows that the model wrote. Of a row and the user's copies of it, that is the unedited."""
    found: dict[tuple[str, int, int], Line] = {}
    for line in lines:
        if at := line.at:
            key = (line.source, at.start, at.end)
            if key not in found or len(line.wording) == at.end - at.start:
                found[key] = line
    return found


def _describe_draw(lines: list[Line]) -> tuple[bool, str]:
    marks = Counter(line.cells.get("sample", "") for line in lines)
    if len(marks) > 1:
        return False, "These rows are not one random sample: they come from several lists."
    if not (drawn := _DRAWN.fullmatch(next(iter(marks)))):
        return False, "These rows are not a random sample: draw one with annotate --sample."
    if len(lines) != int(drawn[1]):
        return False, (
            f"These rows may not be a random sample: {drawn[1]} were drawn, but {len(lines)} have "
            "a label. They are one only if you worked down the sheet unsorted, and skipped none."
        )
    return True, f"These rows are a random sample: {len(lines):,} of {int(drawn[2]):,} lines."


def compare_coders(
    first: str | Path, second: str | Path, output: str | Path | None = None, overwrite: bool = False
) -> dict[str, Agreement]:
    """Agreement on each column, over the rows that both labelled. `output` gets those that differ.

    Domains and targets are compared where both kept the row. The sheet of disagreements has no
    labels: once they are filled in, it serves as corrections.
    """
    require_extra("studies", "nltk", task="Cohen's kappa")
    paths = [Path(first), Path(second)]
    if output:
        refuse_inputs([as_csv(output)], paths)
        refuse_existing([Path(output)], overwrite)
    sheets = [[line for line in read_sheet(path) if line.label is not None] for path in paths]
    one, other = map(_by_place, sheets)
    pairs = [(line, other[key]) for key, line in one.items() if key in other]
    if not pairs or pairs[0][0].unit != pairs[0][1].unit:
        raise InputError(f"{first} and {second} have no labelled row in common.")
    answers: dict[str, list[tuple[str, str]]] = {column: [] for column in _CODED}
    differing = []
    for pair in pairs:
        given = list(_answers(*pair))
        for column, *both in given:
            answers[column].append((both[0], both[1]))
        if columns := [column for column, a, b in given if a != b]:
            differing.append((pair, columns))
    if output:
        _write_differences(Path(output), pairs[0][0], differing)
    wording = pairs[0][0].unit.removesuffix("s")
    return {
        wording if column == "wording" else column: _agreement(both, column != "wording")
        for column, both in answers.items()
        if both
    }


def _answers(one: Line, other: Line) -> Iterator[tuple[str, str, str]]:
    yield "label", str(one.label), str(other.label)
    if one.label and other.label:
        yield "wording", *(" ".join(line.wording.lower().split()) for line in (one, other))  # type: ignore[misc]
        for column in _CODED[2:]:
            a, b = one.given(column), other.given(column)
            if a is not None and b is not None:
                yield column, a.lower(), b.lower()


def _agreement(answers: list[tuple[str, str]], has_classes: bool) -> Agreement:
    from nltk.metrics.agreement import AnnotationTask

    kappa = nan
    if has_classes and len({answer for both in answers for answer in both}) > 1:
        coded = [
            (coder, str(i), each)
            for i, both in enumerate(answers)
            for coder, each in zip("ab", both, strict=True)
        ]
        kappa = AnnotationTask(coded).kappa()
    return Agreement(sum(a == b for a, b in answers), len(answers), kappa)


def _write_differences(
    path: Path, example: Line, differing: list[tuple[tuple[Line, Line], list[str]]]
) -> None:
    """The first coder's rows, unlabelled, with both coders' answers in front."""
    wording = example.unit.removesuffix("s")
    coded = [name for name in ("label", wording, *_CODED[2:]) if name in example.cells]
    own = [name for name in example.cells if name != "sample"]
    with open_whole(path) as file:
        sheet = start_sheet(
            file, ["differ_on", *(f"{name}_{n}" for name in coded for n in (1, 2)), *as_cells(own)]
        )
        for pair, columns in differing:
            names = ", ".join(wording if name == "wording" else name for name in columns)
            both = (line.cells.get(name, "") for name in coded for line in pair)
            sheet.writerow(as_cells([names, *both, *map((pair[0].cells | {"label": ""}).get, own)]))
