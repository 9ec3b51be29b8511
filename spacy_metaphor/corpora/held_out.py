"""Recognising test sentences, to keep them out of training data."""

import re
from collections.abc import Iterable

from spacy.tokens import Doc

from ..encoding.sentences import sentence_ranges

# A sentence that shares so many words in a row with a test sentence counts as a copy of it.
COPIED_RUN = 6
# MOH-X's sentences are WordNet's short examples, lightly edited.
COPIED_WORDNET_RUN = 4


class HeldOut:
    """Test sentences, which a student must not see even with a teacher's labels."""

    def __init__(self, docs: Iterable[Doc] = (), run: int = COPIED_RUN) -> None:
        self._run = run
        self._known = {run for doc in docs for text in _sentences(doc) for run in self._runs(text)}

    def __contains__(self, sentence: str) -> bool:
        return not self._known.isdisjoint(self._runs(sentence))

    def _runs(self, sentence: str) -> set[str]:
        words = re.findall(r"\w+", sentence.lower())
        starts = range(max(1, len(words) - self._run + 1))
        return {" ".join(words[i : i + self._run]) for i in starts} - {""}


def _sentences(doc: Doc) -> list[str]:
    if doc.has_annotation("SENT_START"):
        return [sentence.text for sentence in doc.sents]
    return [doc[start:end].text for start, end in sentence_ranges(doc)]
