"""MAGPIE's idioms, used figuratively and literally (Haagsma et al. 2020; Dankers et al. 2022)."""

import random
import re
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..errors import InputError
from .files import read_text
from .held_out import HeldOut
from .marked import around, idiom_doc

# Of each idiom in each reading. More would teach the common idioms' habits.
_MOST_TO_TRAIN_ON = 8


def read_magpie(folder: Path, english: Language, held_out: HeldOut) -> Iterator[tuple[str, Doc]]:
    """A tenth of the idioms, and a tenth of the other sentences, are test data."""
    rows = [row for path in sorted(folder.glob("*.tsv")) for row in _rows(path)]
    taken: Counter[tuple[str, str]] = Counter()
    for sentence, mask, idiom, use in random.Random(0).sample(rows, len(rows)):
        split = _split(idiom, sentence)
        if split == "train":
            if taken[idiom, use] >= _MOST_TO_TRAIN_ON or sentence in held_out:
                continue
            taken[idiom, use] += 1
        words = sentence.split()
        keys = [i for i, mark in enumerate(mask.split()) if mark == "1"]
        if keys:
            text, place = around(words, *_whole(words, keys, idiom), crop=split == "train")
            yield split, idiom_doc(english, text, place, use == "figurative")


def _rows(path: Path) -> Iterator[list[str]]:
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if len(cells := line.split("\t")) >= 4:
            yield cells[:4]
        elif line.strip():
            raise InputError(f"{path}, line {number}: expected a sentence, mask, idiom and use.")


def _split(idiom: str, sentence: str) -> str:
    by_idiom, by_sentence = (zlib.crc32(text.encode()) for text in (idiom, sentence))
    if by_idiom % 10 == 0 or by_sentence % 10 == 0:
        return "test"
    return "dev" if by_idiom % 40 == 1 or by_sentence % 40 == 1 else "train"


def _whole(words: list[str], keys: list[int], idiom: str) -> tuple[int, int]:
    """The mask marks key words only, so take in the idiom's other words beside them."""
    own = set(idiom.lower().split())
    belongs = [re.sub(r"^\W+|\W+$", "", word.lower()) in own for word in words]
    start, end = keys[0], keys[-1] + 1
    while start > 0 and belongs[start - 1] and end - start < len(idiom.split()):
        start -= 1
    while end < len(words) and belongs[end] and end - start < len(idiom.split()):
        end += 1
    return start, end
