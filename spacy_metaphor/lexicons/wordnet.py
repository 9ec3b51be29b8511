"""WordNet's examples as basic usages, those that the bundled model finds literal first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

import spacy

from ..words import FUNCTION_WORDS
from .senses import Sense, basic_sense, has_wordnet
from .usages import same_sentence, words_of

_WORDNET_POS = {"VERB": "v", "NOUN": "n", "ADJ": "a", "ADV": "r"}


class WordNet:
    """NLTK's reader, and the model that judges its examples."""

    def __init__(self, reader: Any) -> None:
        self._reader = reader
        self._judge = spacy.blank("en")
        self._judge.add_pipe("metaphor_detector")
        self._metaphors = lru_cache(maxsize=2**16)(self._find_metaphors)

    def usages(self, without: Sequence[str] = ()) -> Iterator[Sense]:
        """Every word's examples, ranked, and then its definition, less what is in `without`."""
        holding = defaultdict(list)
        for sentence in without:
            for word in set(words_of(sentence)) - FUNCTION_WORDS:
                holding[word].append(sentence)
        for pos, letter in _WORDNET_POS.items():
            for lemma in sorted(filter(str.isalpha, self._reader.all_lemma_names(letter))):
                examples = self._rank(lemma, pos)
                for sense in [*examples, *self._definition(lemma, pos, bool(examples))]:
                    near = {each for word in words_of(sense.example) for each in holding[word]}
                    if not any(same_sentence(sense.example, s) for s in near):
                        yield sense

    def _rank(self, lemma: str, pos: str) -> list[Sense]:
        """Each example is judged alone, so leaving one out never reorders the others."""
        judged = [
            (Sense(lemma, pos, example, entry.synset().definition()), is_literal)
            for entry in self._reader.lemmas(lemma, _WORDNET_POS[pos])
            for example in entry.synset().examples()
            if (is_literal := self._is_literal(example, lemma, pos)) is not None
        ]
        return [sense for sense, _ in sorted(judged, key=lambda each: not each[1])]

    def _definition(self, lemma: str, pos: str, has_examples: bool) -> list[Sense]:
        """The basic sense's, to stand in for an example.

        Where that sense is in doubt, a word whose examples may be left out gets its first sense's.
        """
        if sense := basic_sense(lemma, pos):
            text = sense.definition
        elif has_examples:
            text = self._reader.lemmas(lemma, _WORDNET_POS[pos])[0].synset().definition()
        else:
            return []
        return [Sense(lemma, pos, text, text)]

    def _is_literal(self, example: str, lemma: str, pos: str) -> bool | None:
        """None if the example is of a synonym."""
        forms = [word for word in words_of(example) if lemma in self._lemmas(word, pos)]
        return self._metaphors(example).isdisjoint(forms) if forms else None

    def _lemmas(self, word: str, pos: str) -> list[str]:
        # The public `morphy` gives only the first, so "saw" would never lead to "see".
        return self._reader._morphy(word, _WORDNET_POS[pos])

    def _find_metaphors(self, example: str) -> frozenset[str]:
        return frozenset(token.lower_ for token in self._judge(example)._.metaphors)


@cache
def load_wordnet() -> WordNet | None:
    """None if NLTK or its copy of WordNet is not installed."""
    if not has_wordnet():
        return None
    from nltk.corpus import wordnet

    return WordNet(wordnet)
