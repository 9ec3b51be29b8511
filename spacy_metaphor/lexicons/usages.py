"""Basic usages: the literal examples that MisNet reads beside a word, and their file."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache
from pathlib import Path

from spacy.parts_of_speech import IDS as UNIVERSAL_POS

from ..errors import InputError
from .senses import Sense

# Two sentences count as one when they share this much of the shorter one's words, or letters.
_SAME_SHARE = 0.7
_SAME_LETTERS = 0.95
# "Calm somebody's nerves" is the same sentence whoever fills the gap.
_PLACEHOLDERS = frozenset({"somebody", "someone", "something", "s"})


def words_of(sentence: str) -> list[str]:
    # A tokenised corpus writes "ca n't" for "can't".
    return re.findall(r"\w+", re.sub(r" (?=n['’]t\b)", "", sentence.lower()))


@lru_cache(maxsize=2**14)
def _stems(sentence: str) -> frozenset[str]:
    return frozenset(word[:4] for word in words_of(sentence) if word not in _PLACEHOLDERS)


def same_sentence(one: str, other: str) -> bool:
    """True in spite of other tokenisation, small edits or added words.

    MOH-X's sentences are WordNet's examples changed in just those ways.
    """
    first, second = _stems(one), _stems(other)
    needed = max(2, _SAME_SHARE * min(len(first), len(second)))
    shared = len(first & second)
    if shared >= needed or first == second:
        return True
    # Between a few words, one misspelling is too large a share.
    shorter, longer = sorted((one.lower(), other.lower()), key=len)
    if not shared or shared + 1 < needed or len(longer) > 2 * len(shorter):
        return False
    runs = SequenceMatcher(None, shorter, longer).get_matching_blocks()
    return sum(run.size for run in runs) >= _SAME_LETTERS * len(shorter)


class Lexicon:
    """Examples of use by lemma and POS, the most basic first."""

    def __init__(self, senses: Iterable[Sense]) -> None:
        self._examples: dict[tuple[str, str], list[str]] = defaultdict(list)
        for sense in senses:
            self._examples[sense.lemma, sense.pos].append(sense.example)

    def __contains__(self, word: tuple[str, str]) -> bool:
        return word in self._examples

    @property
    def words(self) -> list[tuple[str, str]]:
        return list(self._examples)

    def basic_usage(self, lemma: str, pos: str, sentence: str) -> str:
        """What a lexicon that never held `sentence` would give; "" if there is nothing."""
        examples = self._examples.get((lemma.lower(), _dictionary_pos(pos)), ())
        return next((each for each in examples if not same_sentence(each, sentence)), "")


def _dictionary_pos(pos: str) -> str:
    return "VERB" if pos == "AUX" else pos


def read_senses(path: Path) -> list[Sense]:
    """Read a dictionary: JSON Lines with the keys "lemma", "pos" and "example"."""
    if not path.is_file():
        raise InputError(
            f"The lexicon {path} is missing. `spacy-metaphor lexicon --output {path}` writes it."
        )
    senses = []
    for number, line in enumerate(path.read_bytes().splitlines(), start=1):
        if not line.strip():
            continue
        try:
            entry = {key.lower(): value for key, value in json.loads(line).items()}
            lemma, pos, example = (entry[key].strip() for key in ("lemma", "pos", "example"))
        except (ValueError, KeyError, AttributeError) as error:
            raise InputError(
                f"{path}, line {number}: expected UTF-8 JSON such as "
                '{"lemma": "devour", "pos": "VERB", "example": "The fox devoured a hen."}'
            ) from error
        if pos.upper() not in UNIVERSAL_POS or not pos:
            raise InputError(f'{path}, line {number}: "{pos}" is no universal tag, such as VERB.')
        if example:
            senses.append(Sense(lemma.lower(), _dictionary_pos(pos.upper()), example))
    if not senses:
        raise InputError(f"The lexicon {path} has no examples.")
    return senses
