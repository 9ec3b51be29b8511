"""Reference Docs on disk, as .spacy files."""

import zlib
from collections.abc import Iterable
from pathlib import Path

from spacy.tokens import Doc, DocBin
from spacy.vocab import Vocab

from ..errors import InputError


def write_docs(path: Path, docs: Iterable[Doc]) -> None:
    """Save Docs with their gold labels, making the folder if need be."""
    path.parent.mkdir(parents=True, exist_ok=True)
    # srsly searches for its codecs at each Doc's user data, even where there is none.
    docs = list(docs)
    DocBin(docs=docs, store_user_data=any(doc.user_data for doc in docs)).to_disk(path)


def read_docs(path: Path, vocab: Vocab) -> list[Doc]:
    """The Docs of a .spacy file. A missing or damaged one is named in the error."""
    if not path.is_file():
        raise InputError(f"{path} is missing. `spacy-metaphor convert` writes it.")
    try:
        return list(DocBin().from_disk(path).get_docs(vocab))
    except (ValueError, KeyError, zlib.error) as error:
        raise InputError(f"{path}: it is not a readable .spacy file.") from error
