"""A blind sample for the user to label, and reading it back."""

import heapq
import json
import random
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from ..drafts import KeptAsideError, open_whole, refuse_existing
from ..errors import InputError
from ..reading.documents import Groups
from ..reading.tables import fold, read_table
from .estimates import Estimates, SampledGroup, Stratum, estimate
from .records import Finding, Record, context, document_of
from .result_files import as_csv
from .settings import Settings
from .sheets import parse_label
from .study import Inputs, Progress, Study, as_collection, refuse_inputs
from .writing.spreadsheet import escape, one_line, start_sheet, unescape

ALL = "(all)"
_CONTEXT = 200


class DrawnWord(NamedTuple):
    lot: float
    group: str
    flagged: bool
    source: str
    start: int
    left: str
    word: str
    right: str
    domain: str


class Sampler:
    """Keeps a uniform sample of each group's flagged words, and one of its unflagged words."""

    def __init__(
        self, size: int, seed: int, group_by: str | None = None, content_words_only: bool = False
    ) -> None:
        self.size, self.groups, self.content_words_only = size, Groups(group_by), content_words_only
        self.random = random.Random(seed)
        self.words: Counter[str] = Counter()
        self.sizes: Counter[tuple[str, bool]] = Counter()
        self.drawn: defaultdict[tuple[str, bool], list[DrawnWord]] = defaultdict(list)

    def add(self, record: Record, words: Iterable[tuple[Finding, bool]]) -> None:
        """`words` is each of the document's, and whether it is flagged."""
        text, group = record["text"], self.groups.of(document_of(record)) or ALL
        for word, is_flagged in words:
            self.words[group] += 1
            if self.content_words_only and not word["content_word"]:
                continue
            stratum = (group, is_flagged)
            self.sizes[stratum] += 1
            # Every word draws a lot, and the highest lots are the sample.
            lot, drawn = self.random.random(), self.drawn[stratum]
            if len(drawn) < self.size or lot > drawn[0].lot:
                start, end = word["start"], word["end"]
                first, last = context(text, start, end, _CONTEXT)
                shown = (text[first:start], text[start:end], text[end:last])
                item = DrawnWord(lot, *stratum, record["source"], start, *shown, word["domain"])
                (heapq.heappush if len(drawn) < self.size else heapq.heapreplace)(drawn, item)

    def shuffled(self) -> list[DrawnWord]:
        items = [item for drawn in self.drawn.values() for item in drawn]
        self.random.shuffle(items)
        return items


def key_path(sample: Path) -> Path:
    return sample.with_suffix(".key.json")


def draw_sample(
    inputs: Inputs,
    output: str | Path,
    *,
    size: int = 100,
    seed: int = 0,
    group_by: str | None = None,
    settings: Settings | None = None,
    overwrite: bool = False,
    progress: Progress | None = None,
) -> int:
    """Write up to `size` flagged and `size` unflagged words a group, and return how many in all.

    The sheet shows neither verdicts nor groups. Those go to a key file beside it.
    """
    from .records.to_docs import every_word  # It imports spaCy.

    output, collection = as_csv(output), as_collection(inputs)
    refuse_inputs([output], collection.files)
    refuse_existing([output, key_path(output)], overwrite)
    if size < 1:
        raise InputError(f"The sample's size must be 1 or more, not {size}.")
    group_by = collection.column(group_by) if group_by else None
    study = Study(collection, settings)
    sampler = Sampler(size, seed, group_by, study.provenance.content_words_only)
    try:
        with open_whole(output) as file:
            for record in study.records(progress, keep_docs=True):
                sampler.add(record, every_word(record, study.provenance))
            items = dict(enumerate(sampler.shuffled(), start=1))
            _write_sheet(file, items)
            key = {**study.provenance._asdict(), "seed": seed, **_key(sampler, items)}
    except KeptAsideError as error:
        _write_key(error.places[0], key)  # The older sheet keeps its own key.
        raise
    _write_key(output, key)
    return len(items)


def _write_sheet(file: TextIO, items: dict[int, DrawnWord]) -> None:
    if not items:
        raise InputError("The documents hold no words to sample.")
    sheet = start_sheet(file, ("item", "left", "word", "right", "label"))
    for number, item in items.items():
        cells = (escape(one_line(cell).strip()) for cell in (item.left, item.word, item.right))
        sheet.writerow((number, *cells, ""))


def _key(sampler: Sampler, items: dict[int, DrawnWord]) -> dict[str, Any]:
    sizes, kept = sampler.sizes, ("group", "flagged", "source", "start", "word", "domain")
    return {
        "groups": {
            name: {"words": words, "flagged": sizes[name, True], "unflagged": sizes[name, False]}
            for name, words in sorted(sampler.words.items())
            if words
        },
        "items": {n: {name: getattr(item, name) for name in kept} for n, item in items.items()},
    }


def _write_key(sample: Path, key: dict[str, Any]) -> None:
    with open_whole(key_path(sample)) as file:
        json.dump(key, file, indent=1)


def check_sample(sample: str | Path, key: str | Path | None = None) -> dict[str, Estimates]:
    """Findings for each group of a labelled sample, and for all of them under "(all)"."""
    sample = Path(sample)
    sizes, items = _read_key(Path(key) if key else key_path(sample))
    labels = defaultdict(list)
    try:
        for number, label in _read_labels(sample, items).items():
            if label is not None:
                labels[items[number]["group"], items[number]["flagged"]].append(label)
        groups = {}
        for name, size in sizes.items():
            flagged, unflagged = (
                Stratum(size[kind], len(labels[name, flag]), sum(labels[name, flag]))
                for kind, flag in (("flagged", True), ("unflagged", False))
            )
            if any(stratum.size and not stratum.labelled for stratum in (flagged, unflagged)):
                raise InputError(
                    f"too few rows have a label to say anything of the group {name}. Fill in the "
                    "label column with 1 for a metaphor and 0 for a literal word."
                )
            groups[name] = SampledGroup(size["words"], flagged, unflagged)
    except InputError as error:
        raise InputError(f"{sample}: {error}") from error
    findings = {name: estimate([group]) for name, group in groups.items()}
    return findings | {ALL: estimate(list(groups.values()))}


def _read_key(path: Path) -> tuple[dict[str, Any], dict[str, Any]]:
    try:
        key = json.loads(path.read_bytes())
        return key["groups"], key["items"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise InputError(
            f"{path} is missing, or is not the key that `sample` wrote. Name that file with --key."
        ) from error


def _read_labels(sample: Path, items: dict[str, Any]) -> dict[str, bool | None]:
    labels: dict[str, bool | None] = {}
    differing = 0
    for row in read_table(sample, ["label"]):
        row = {fold(column): cell.strip() for column, cell in row.items()}
        number = row.get("item", "").removesuffix(".0")
        if number not in items or number in labels:
            raise InputError(f'item "{number}" is repeated or unknown. Keep the item column whole.')
        labels[number] = parse_label(row["label"], f"item {number}")
        word = one_line(items[number]["word"])
        differing += unescape(row.get("word", word)).casefold() != word.casefold()
    # A spreadsheet rewrites the odd number or date, but not most words.
    if differing > len(labels) / 4:
        raise InputError("its words are not those of its key. Name the right key with --key.")
    return labels
