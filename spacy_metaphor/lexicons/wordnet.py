"""WordNet's examples as basic usages, those that the bundled model finds literal first."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import spacy

from ..errors import InputError, require_extra
from ..progress import progress_bar
from ..words.function_words import FUNCTION_WORDS
from .senses import Sense, basic_sense
from .usages import same_sentence, words_of

_WORDNET_POS = {"VERB": "v", "NOUN": "n", "ADJ": "a", "ADV": "r"}


class _Example(NamedTuple):
    sense: Sense
    # The lemma as the example inflects it.
    forms: set[str]


class WordNet:
    """NLTK's reader, and the model that judges its examples."""

    def __init__(self, reader: Any) -> None:
        self._reader = reader
        self._judge = spacy.blank("en")
        self._judge.add_pipe("metaphor_detector")
        self._lemmas = cache(self._find_lemmas)

    def usages(self, without: Sequence[str] = ()) -> Iterator[Sense]:
        """Every word's examples, ranked, and then its definition, less what is in `without`."""
        words = [
            (lemma, pos)
            for pos, letter in _WORDNET_POS.items()
            for lemma in sorted(filter(str.isalpha, self._reader.all_lemma_names(letter)))
        ]
        examples = {
            word: self._examples(*word) for word in progress_bar("Reading WordNet", "words", words)
        }
        # A lone example needs no ranking.
        rivals = (each for found in examples.values() if len(found) > 1 for each in found)
        metaphors = self._find_metaphors(list(dict.fromkeys(each.sense.example for each in rivals)))

        holding = defaultdict(list)
        for sentence in without:
            for word in set(words_of(sentence)) - FUNCTION_WORDS:
                holding[word].append(sentence)
        for (lemma, pos), found in progress_bar("Choosing usages", "words", examples.items()):
            # Each example is judged alone, so leaving one out never reorders the others.
            found.sort(key=lambda each: bool(each.forms & metaphors.get(each.sense.example, set())))
            senses = [each.sense for each in found]
            for sense in senses + self._definition(lemma, pos, bool(found)):
                near = {each for word in words_of(sense.example) for each in holding[word]}
                if not any(same_sentence(sense.example, s) for s in near):
                    yield sense

    def _examples(self, lemma: str, pos: str) -> list[_Example]:
        """Less those of its synonyms."""
        return [
            _Example(Sense(lemma, pos, text, entry.synset().definition()), forms)
            for entry in self._reader.lemmas(lemma, _WORDNET_POS[pos])
            for text in entry.synset().examples()
            if (forms := {word for word in words_of(text) if lemma in self._lemmas(word, pos)})
        ]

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

    def _find_lemmas(self, word: str, pos: str) -> list[str]:
        # The public `morphy` gives only the first, so "saw" would never lead to "see".
        return self._reader._morphy(word, _WORDNET_POS[pos])

    def _find_metaphors(self, examples: Sequence[str]) -> dict[str, set[str]]:
        docs = self._judge.pipe(examples, batch_size=256)
        shown = progress_bar("Finding literal examples", "examples", docs, total=len(examples))
        return {doc.text: {token.lower_ for token in doc._.metaphors} for doc in shown}


def wordnet_reader() -> Any:
    require_extra("train", "nltk")
    from nltk.corpus import wordnet

    try:
        wordnet.ensure_loaded()
    except LookupError as error:
        raise InputError("WordNet is missing. Run `python -m nltk.downloader wordnet`.") from error
    return wordnet
