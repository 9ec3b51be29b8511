"""Opening a file, whatever its encoding, and though it is a pipe or damaged."""

import codecs
import io
import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, TextIO

import chardet

from ..errors import InputError

FULL_DISK = "Free some space in the temporary folder, or name another in TMPDIR."
# English text comes in these. Among all encodings, a short file would often be guessed wrong.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_SAMPLE_BYTES = 8_000_000
# What no Windows-1252 text holds: UTF-8's Ã©, â€™, ðŸ and ï»¿, or a word in another script.
_ONLY_UTF8 = re.compile(
    rb"[\xc2-\xc5][\x80-\xbf]|[\xe2\xef][\x80-\xbf]{2}|\xf0\x9f|([\xc6-\xef][\x80-\xbf]{1,2}){2}"
)
_SURROGATE = re.compile("[\ud800-\udfff]")
_STRAYS = "spacy_metaphor.strays"


def _stray_bytes(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_STRAYS, _stray_bytes)


@contextmanager
def open_text(file: BinaryIO, encoding: str | None = None) -> Iterator[TextIO]:
    """Read `file` as text in which every line ends with a plain newline, and close it."""
    with file:
        encoding, errors = (encoding, "strict") if encoding else _detect(file.read(_SAMPLE_BYTES))
        file.seek(0)
        with io.TextIOWrapper(file, encoding, errors) as text:
            try:
                yield text
            except UnicodeError as error:
                raise InputError(
                    f"it is not {encoding} throughout. Give its --encoding."
                ) from error


def _detect(sample: bytes) -> tuple[str, str]:
    """The encoding, and what to do with bytes that don't fit it."""
    name = chardet.detect(sample, max_bytes=len(sample) + 1, include_encodings=_ENCODINGS)[
        "encoding"
    ]
    if name is None:
        raise InputError("it does not look like text. If it is, give its --encoding.")
    name = codecs.lookup(name).name
    # One byte pasted from Windows makes a detector give up on UTF-8.
    if name.startswith("utf-8") or (
        name == "cp1252" and (sample.isascii() or _ONLY_UTF8.search(sample))
    ):
        return "utf-8-sig", _STRAYS
    return name, "strict"


def without_surrogates(text: str) -> str:
    """Half an emoji, as a cut-off post ends with, can be neither tokenised nor saved."""
    return _SURROGATE.sub("\ufffd", text)


@contextmanager
def rereadable(source: Path | BinaryIO) -> Iterator[Path]:
    """The file itself or, as a pipe can be read only once, a temporary copy of it."""
    if isinstance(source, Path) and source.is_file():
        yield source
        return
    with ExitStack() as stack:
        pipe = stack.enter_context(source.open("rb")) if isinstance(source, Path) else source
        try:
            folder = stack.enter_context(TemporaryDirectory())
            copy = Path(folder, source.name if isinstance(source, Path) else "stream")
            with copy.open("wb") as file:
                shutil.copyfileobj(pipe, file)
        except OSError as error:
            raise InputError(f"it could not be copied ({error.strerror}). {FULL_DISK}") from error
        yield copy


@contextmanager
def parsing(kind: str) -> Iterator[None]:
    """Blame the file for whatever a parser raises: zip, zlib and XML each have their own errors."""
    try:
        yield
    except BaseException as error:
        # A Rust library's panic is no Exception, and its class can't be imported.
        failed = isinstance(error, Exception) or type(error).__name__ == "PanicException"
        if isinstance(error, InputError) or not failed:
            raise
        raise InputError(
            f"it is not a readable {kind}: it may be damaged or need a password ({error})."
        ) from error
