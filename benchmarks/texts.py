"""Real text to time on, from the converted corpora: run `spacy-metaphor convert` first.

Past the corpora's size, the text repeats. Nothing caches results by text, so that gains no speed.
"""

from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from spacy_metaphor.corpora.docbin import read_docs


def _docs(*names: str) -> list[Doc]:
    return [doc for name in names for doc in read_docs(Path(f"corpus/{name}.spacy"), Vocab())]


def _vuamc(*genres: str) -> list[str]:
    docs = _docs("vuamc/train", "vua18/test")
    return [doc.text for genre in genres for doc in docs if doc.user_data["genre"] == genre]


def posts(count: int) -> list[str]:
    """Lone sentences from reviews, blogs, news and speech."""
    docs = _docs("streusle/train", "parseme/train", "parseme/test", "vua18-sentences/train")
    docs += _docs("vua18-sentences/test", "vua18-sentences/dev")
    return [doc.text for doc in islice(cycle(docs), count)]


def articles(count: int) -> list[str]:
    """Newspaper articles."""
    return list(islice(cycle(_vuamc("news")), count))


def book(words: int) -> str:
    """One text of at least so many words: fiction, then academic prose, then news."""

    def paragraphs() -> Iterator[str]:
        left = words
        for paragraph in cycle("\n\n".join(_vuamc("fiction", "academic", "news")).split("\n\n")):
            yield paragraph
            left -= len(paragraph.split())
            if left <= 0:
                return

    return "\n\n".join(paragraphs())
