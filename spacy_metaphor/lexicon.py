"""Basic senses: what a word means, and how it is used, when it is no metaphor.

WordNet orders senses by frequency, so its first is often the figurative one. Here senses whose
example the bundled model finds literal come first.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from spacy.parts_of_speech import IDS as UNIVERSAL_POS

from .errors import InputError
from .words import FUNCTION_WORDS

INSTALL_WORDNET = "Run `pip install nltk`, then `python -m nltk.downloader wordnet`."

_WORDNET_POS = {"VERB": "v", "NOUN": "n", "ADJ": "a", "ADV": "r"}
# Whatever its examples, a sense counts as literal if WordNet files it under one of these.
_CONCRETE = frozenset(
    f"noun.{kind}"
    for kind in ("animal", "artifact", "body", "food", "object", "phenomenon", "plant", "substance")
)
# Two sentences count as one when they share this much of the shorter one's words, or letters.
_SAME_SHARE = 0.7
_SAME_LETTERS = 0.95
# "Calm somebody's nerves" is the same sentence whoever fills the gap.
_PLACEHOLDERS = frozenset({"somebody", "someone", "something", "s"})


class Sense(NamedTuple):
    """`pos` is a universal tag. The example or the definition may be empty."""

    lemma: str
    pos: str
    example: str
    definition: str = ""


def _words(sentence: str) -> list[str]:
    # A tokenised corpus writes "ca n't" for "can't".
    return re.findall(r"\w+", re.sub(r" (?=n['’]t\b)", "", sentence.lower()))


@lru_cache(maxsize=2**14)
def _stems(sentence: str) -> frozenset[str]:
    return frozenset(word[:4] for word in _words(sentence) if word not in _PLACEHOLDERS)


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


class WordNet:
    """NLTK's WordNet, with each word's senses ranked when first asked for."""

    def __init__(self, reader: Any) -> None:
        self._reader = reader
        self._judge = spacy.blank("en")
        self._judge.add_pipe("metaphor_detector")
        self._metaphors = lru_cache(maxsize=2**16)(self._find_metaphors)

    def basic_sense(self, word: str, pos: str = "", sentence: str = "") -> Sense | None:
        """The first literal sense of any form of a word, or failing that its first sense.

        pos: a universal tag. Without one, the word's commonest part of speech is taken.
        sentence: the word's own sentence, which is left out of WordNet's examples.
        """
        entries = [
            (lemma, tag)
            for tag in _WORDNET_POS
            if _dictionary_pos(pos) in (tag, "")
            for lemma in self._lemmas(word.lower(), tag)
        ]
        # To WordNet, "in" is an inch.
        if not entries or (not pos and word.lower() in FUNCTION_WORDS):
            return None
        senses = self._rank(*max(entries, key=self._frequency))
        others = (
            sense
            for sense in senses
            if not sense.example or not same_sentence(sense.example, sentence)
        )
        return next(others, None)

    def usages(self, without: Sequence[str] = ()) -> Iterator[Sense]:
        """Every word's senses that have examples, ranked, less the sentences in `without`."""
        holding = defaultdict(list)
        for sentence in without:
            for word in set(_words(sentence)) - FUNCTION_WORDS:
                holding[word].append(sentence)
        for pos, letter in _WORDNET_POS.items():
            for lemma in sorted(filter(str.isalpha, self._reader.all_lemma_names(letter))):
                for sense in self._rank(lemma, pos):
                    near = {each for word in _words(sense.example) for each in holding[word]}
                    if sense.example and not any(same_sentence(sense.example, s) for s in near):
                        yield sense

    def _frequency(self, entry: tuple[str, str]) -> int:
        lemma, pos = entry
        return sum(1 + each.count() for each in self._reader.lemmas(lemma, _WORDNET_POS[pos]))

    def _rank(self, lemma: str, pos: str) -> Iterator[Sense]:
        """Literal senses first, and lazily, since most callers want only one."""
        others = []
        for sense, is_literal in self._judged(lemma, pos):
            if is_literal:
                yield sense
            else:
                others.append(sense)
        yield from others

    def _judged(self, lemma: str, pos: str) -> Iterator[tuple[Sense, bool]]:
        """Each example is judged alone, so leaving one out never reorders the others."""
        for entry in self._reader.lemmas(lemma, _WORDNET_POS[pos]):
            synset = entry.synset()
            bare = Sense(lemma, pos, "", synset.definition())
            of_synonyms = set()
            for example in synset.examples():
                verdict = self._is_literal(example, [lemma], pos)
                if verdict is None:
                    of_synonyms.add(self._is_literal(example, synset.lemma_names(), pos))
                else:
                    yield bare._replace(example=example), verdict
            yield bare, of_synonyms - {None} == {True} or synset.lexname() in _CONCRETE

    def _is_literal(self, example: str, lemmas: list[str], pos: str) -> bool | None:
        """None if the example has none of the lemmas."""
        forms = [w for w in _words(example) if any(x in lemmas for x in self._lemmas(w, pos))]
        return self._metaphors(example).isdisjoint(forms) if forms else None

    def _lemmas(self, word: str, pos: str) -> list[str]:
        # The public `morphy` gives only the first, so "saw" would never lead to "see".
        return self._reader._morphy(word, _WORDNET_POS[pos])

    def _find_metaphors(self, example: str) -> frozenset[str]:
        return frozenset(token.lower_ for token in self._judge(example)._.metaphors)


@cache
def load_wordnet() -> WordNet | None:
    """None if NLTK or its copy of WordNet is not installed."""
    if find_spec("nltk") is None:
        return None
    from nltk.corpus import wordnet

    try:
        wordnet.ensure_loaded()
    except LookupError:
        return None
    return WordNet(wordnet)
