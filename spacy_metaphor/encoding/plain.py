"""Undoing typography, so that text from a PDF reads as the clean text does."""

import re
import unicodedata

# spaCy leaves "soared.[1" and "soared.²" as one token.
_NOTE_MARK = re.compile(r"(?<=[^\W\d]{3})[.,;:!?]?(\[\d+\]?|[⁰¹²³⁴-⁹]){1,16}$")
_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛′ʼ`", "'")
    | dict.fromkeys("“”„‟«»", '"')
    | {"‐": "-", "−": "-", "–": "—", "―": "—"}
)


def plain_form(text: str) -> str:
    """A token without ligatures, curly quotes, note marks or invisible characters. May be empty."""
    text = unicodedata.normalize("NFKC", _NOTE_MARK.sub("", text)).translate(_PLAIN)
    return "".join(filter(str.isprintable, text)).strip()
