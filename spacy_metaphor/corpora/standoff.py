"""The text that stand-off labels point to, which stays in NLTK's corpora."""

import html
import re
import zlib
from functools import lru_cache

from ..errors import InputError, require_extra
from .reference import written_words

# These corpora's files hold tokens, each joined to its tag by this mark.
_TAG_MARKS = {"brown": "/", "masc_tagged": "_"}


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
