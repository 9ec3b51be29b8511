"""Plain text with stretches marked by character offsets, as reference Docs.

Stand-off labels hold no text of their own, but point into NLTK's corpora.
"""

import html
import re
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc

from ..components import gold
from ..errors import InputError, require_extra
from ..words.masks import function_word_mask
from .files import read_xz_lines
from .reference import written_words

Range = tuple[int, int]
# A training sentence with one label keeps so many words on either side of it.
_CONTEXT = 12
# These corpora's files hold tokens, each joined to its tag by this mark.
_TAG_MARKS = {"brown": "/", "masc_tagged": "_"}


def token_ranges(doc: Doc, ranges: Iterable[Sequence[int]]) -> list[Range]:
    spans = (doc.char_span(start, end, alignment_mode="expand") for start, end in ranges)
    return [(span.start, span.end) for span in spans if span]


def around(words: Sequence[str], start: int, end: int, *, crop: bool) -> tuple[str, Range]:
    """The words as a text, and where some of them lie in it."""
    first, last = (max(0, start - _CONTEXT), end + _CONTEXT) if crop else (0, len(words))
    offset = sum(len(word) + 1 for word in words[first:start])
    return " ".join(words[first:last]), (offset, offset + len(" ".join(words[start:end])))


def metaphor_doc(english: Language, text: str, target: Sequence[int], is_metaphor: bool) -> Doc:
    """A text in which one stretch is labelled."""
    doc = english.make_doc(text)
    tokens = (i for start, end in token_ranges(doc, [target]) for i in range(start, end))
    gold.set_metaphors(doc, dict.fromkeys(tokens, is_metaphor))
    return doc


def idiom_doc(english: Language, text: str, target: Sequence[int], is_idiom: bool) -> Doc:
    doc = english.make_doc(text)
    gold.set_idioms(doc, dict.fromkeys(token_ranges(doc, [target]), is_idiom))
    return doc


def phrase_doc(
    english: Language,
    text: str,
    phrases: Iterable[Sequence[int]],
    literal: Iterable[Sequence[int]] = (),
) -> Doc:
    """A text in which every phrase is marked. Only lone words say anything of MIPVU's labels."""
    doc = english.make_doc(text)
    ranges = token_ranges(doc, phrases)
    gold.set_phrases(doc, ranges)
    function_words = function_word_mask(doc)
    labels = {start: True for start, end in ranges if end - start == 1}
    labels |= {i: False for start, end in token_ranges(doc, literal) for i in range(start, end)}
    gold.set_metaphors(doc, {i: label for i, label in labels.items() if not function_words[i]})
    return doc


def proposed_doc(
    english: Language, text: str, phrases: Iterable[Range], rejected: Iterable[Range]
) -> Doc:
    """A text in which only a detector's proposals were judged."""
    doc = english.make_doc(text)
    judged = np.zeros(len(doc), dtype=bool)
    for start, end in token_ranges(doc, rejected):
        judged[start:end] = True
    gold.set_phrases(doc, token_ranges(doc, phrases), judged)
    return doc


def add_meanings(doc: Doc, phrases: Iterable[Range], meanings: Iterable[Any]) -> None:
    """A meaning is None, or has `GoldMeaning`'s fields. A target is given by its characters."""
    found = {}
    for phrase, meaning in zip(phrases, meanings, strict=True):
        for place in token_ranges(doc, [phrase] if meaning else []):
            if "target" in meaning:
                named = token_ranges(doc, filter(None, [meaning["target"]]))
                # Of "ice-cream's", the last word.
                words = sorted(range(*named[0]), key=lambda i: doc[i].is_alpha) if named else []
                meaning = meaning | {"target": words[-1] if words else gold.NO_TARGET}
            found[place] = gold.GoldMeaning(**meaning)
    gold.set_meanings(doc, found)


def mwe_doc(english: Language, text: str, mwes: Iterable[tuple[str, Sequence[Range]]]) -> Doc:
    """A text in which every verbal MWE is marked, as its category and where its words lie."""
    doc = english.make_doc(text)
    tokens = (
        ([i for start, end in token_ranges(doc, words) for i in range(start, end)], category)
        for category, words in mwes
    )
    gold.set_mwes(doc, tokens)
    return doc


def read_model_labelled(
    path: Path, english: Language, keep: Callable[[Any], bool] = bool
) -> Iterator[tuple[str, Doc]]:
    """Each passage, sentence or idiom use, with its split. docs/corpora.md describes the fields."""
    for number, line in read_xz_lines(path):
        try:
            row: Any = srsly.json_loads(line)
            if not keep(row):
                continue
            text = nltk_excerpt(*row["nltk"]) if "nltk" in row else row["text"]
            if "is_idiom" in row:
                doc = idiom_doc(english, text, row["span"], row["is_idiom"])
            elif "mwes" in row:
                doc = mwe_doc(english, text, row["mwes"])
            elif "proposed" in path.name:
                doc = proposed_doc(english, text, row["phrases"], row["literal"])
            else:
                doc = phrase_doc(english, text, row["phrases"], row.get("literal", ()))
            if "meanings" in row:
                add_meanings(doc, row["phrases"], row["meanings"])
            yield row["split"], doc
        except InputError:
            raise
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(
                f"{path}, line {number} is not a labelled passage: {error!r}"
            ) from error


def nltk_excerpt(corpus: str, file: str, start: int, end: int, checksum: int) -> str:
    """Part of a file, with one space between words. Labels count characters in that."""
    text = _without_markup(corpus, _raw(corpus, file)[start:end])
    if zlib.crc32(text.encode()) != checksum:
        raise InputError(f"{file} in NLTK's {corpus} is not the text that was labelled.")
    return text


def _without_markup(corpus: str, raw: str) -> str:
    if mark := _TAG_MARKS.get(corpus):
        words = written_words([token.rsplit(mark, 1)[0] for token in raw.split()])
        raw = "".join(word.text + " " * word.space for word in words)
        # Brown writes these marks twice.
        raw = re.sub(r"([;?!])\1", r"\1", raw)
    elif corpus == "nps_chat":
        raw = html.unescape(raw)
    return " ".join(raw.split())


@lru_cache(maxsize=1)
def _raw(corpus: str, file: str) -> str:
    require_extra("train", "nltk")
    import nltk.corpus.europarl_raw

    reader = getattr(nltk.corpus, corpus)
    try:
        return (reader.english if corpus == "europarl_raw" else reader).raw(file)
    except LookupError as error:
        raise InputError(
            f"NLTK's {corpus} is missing. Run `python -m nltk.downloader {corpus}`."
        ) from error
