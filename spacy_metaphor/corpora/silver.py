"""Silver data: text labelled by teacher models, one JSON object a line, compressed with xz.

docs/corpora.md describes the fields.
"""

import lzma
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from numpy.typing import NDArray
from spacy.attrs import SENT_START
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..attributes.expressions import MWE
from ..components import gold
from ..drafts import draft_of
from ..errors import InputError
from .files import read_xz_lines

# Novelty means nothing for a word that is plainly literal, so it is kept from this score up.
NOVELTY_FROM_PERCENT = 20

Record = dict[str, Any]


def lazy_silver(path: Path | str, vocab: Vocab) -> list[Callable[[], Doc]]:
    """For each passage, a function that builds its reference Doc: lines are far smaller."""
    return [partial(_parse, path, number, line, vocab) for number, line in read_xz_lines(path)]


def _parse(path: Path | str, number: int, line: bytes, vocab: Vocab) -> Doc:
    try:
        return _to_doc(srsly.json_loads(line), vocab)
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path}, line {number} is not a silver passage: {error!r}") from error


def _to_doc(record: Record, vocab: Vocab) -> Doc:
    doc = Doc(vocab, words=record["words"], spaces=record["spaces"])
    if len(record["metaphor"]) != len(doc):
        raise ValueError(f"{len(doc)} words have {len(record['metaphor'])} metaphor scores")
    starts = np.full(len(doc), -1)
    starts[record["sent_starts"]] = 1
    doc.from_array([SENT_START], starts.astype(np.uint64))  # type: ignore[arg-type]
    doc.user_data["source"] = record["source"]
    gold.set_targets(doc, "metaphor", np.array(record["metaphor"], dtype=np.float32) / 100)
    if record["novelty"] is not None:
        novelty = np.full(len(doc), np.nan, dtype=np.float32)
        for i, score in record["novelty"]:
            novelty[i] = score
        gold.set_targets(doc, "novelty", novelty)
    if record["mwes"] is not None:
        gold.set_mwes(doc, [(mwe["tokens"], mwe["category"]) for mwe in record["mwes"]])
    return doc


def make_record(
    doc: Doc,
    *,
    source: str,
    probabilities: NDArray[np.floating],
    novelty: NDArray[np.floating] | None = None,
    mwes: Iterable[MWE] | None = None,
) -> Record:
    """A passage with its teachers' outputs, one value a token. None means not labelled."""
    percents = np.rint(probabilities * 100).astype(int)
    record = {
        "source": source,
        "words": [token.text for token in doc],
        "spaces": [len(token.whitespace_) for token in doc],
        "sent_starts": [token.i for token in doc if token.is_sent_start],
        "metaphor": percents.tolist(),
        "novelty": None,
        "mwes": None,
    }
    if novelty is not None:
        kept = np.flatnonzero((percents >= NOVELTY_FROM_PERCENT) & np.isfinite(novelty))
        record["novelty"] = [[int(i), round(float(novelty[i]), 2)] for i in kept]
    if mwes is not None:
        record["mwes"] = [
            {
                "tokens": [token.i for token in mwe.tokens],
                "category": mwe.category,
                "confidence": round(mwe.score, 2),
            }
            for mwe in mwes
        ]
    return record


def write_silver(path: Path, records: Iterable[Record]) -> None:
    """Write passages as they come. The file takes its name only once it is whole."""
    with draft_of(path) as draft, lzma.open(draft, "wt", encoding="utf-8") as file:
        file.writelines(f"{srsly.json_dumps(record)}\n" for record in records)
