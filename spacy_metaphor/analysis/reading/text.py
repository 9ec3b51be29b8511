"""Bytes to text."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, TextIO

import chardet

from ...errors import InputError

# English text comes in these. Among all encodings, a short file would often be guessed wrong.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_SAMPLE_BYTES = 8_000_000
_SURROGATE = re.compile("[\ud800-\udfff]")


@contextmanager
def open_text(file: BinaryIO, encoding: str | None = None) -> Iterator[TextIO]:
    """Read `file` as text in which every line ends with a plain newline."""
    encoding = (
        encoding
        or chardet.detect(
            file.read(_SAMPLE_BYTES), max_bytes=_SAMPLE_BYTES, include_encodings=_ENCODINGS
        )["encoding"]
    )
    if encoding is None:
        raise InputError("it does not look like text. If it is, give its --encoding.")
    file.seek(0)
    try:
        with io.TextIOWrapper(file, encoding) as text:
            yield text
    except UnicodeError as error:
        raise InputError(f"it is not {encoding} throughout. Give its --encoding.") from error


def without_surrogates(text: str) -> str:
    """Half an emoji, as a cut-off post ends with, can be neither tokenised nor saved."""
    return _SURROGATE.sub("\ufffd", text)
