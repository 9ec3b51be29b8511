"""Plain text, and the formats that would pass for it and give wrong counts."""

import re

from ...errors import InputError

_START = 5000  # Characters enough to tell a format by.
_MARKED_UP = {
    "a CHAT transcript": re.compile(
        r"\s*(@(UTF8|Begin|Font:.*|Participants:.*)\s*\n|\*[A-Z]{3}:\t)"
    ),
    "RTF": re.compile(r"\s*\{\\rtf"),
    "XML": re.compile(r"\s*<(\?xml|TEI\b)"),
    "CoNLL-U": re.compile(r"(#.*\n)*1(-\d+)?(\t[^\t\n]+){9}"),
    # As TreeTagger and CoNLL write it: a word, its tag and perhaps more on each line.
    "tagged text": re.compile(r"(<.*>\n)*(\S+[ \t]([A-Z][A-Z\d$]{1,5}|[.,:])([ \t]\S+)?\n+){10}"),
}
# As soared_VBD, soared/VERB, soared|VVD, ._. and the Brown corpus's soared/vbd.
_TAGGED = re.compile(r"\S*[^\sA-Z_]\S*[_/|]([A-Z][A-Z\d$+-]{0,7}|[.,:])|[^\s/]+/[a-z$*+-]{2,6}")


def plain_text(text: str) -> str:
    for kind, start in _MARKED_UP.items():
        if start.match(text[:_START]):
            raise InputError(
                f"it is {kind}, whose markup would be counted as words. Export its plain text."
            )
    refuse_tagged(text)
    return text


def refuse_tagged(text: str) -> None:
    tokens = text[:_START].split()
    tagged = [token for token in tokens if len(token) < 60 and _TAGGED.fullmatch(token)]
    if len(tagged) >= 3 and 2 * len(tagged) > len(tokens):
        raise InputError(
            f"it is tagged text (word_TAG, as in {tagged[0]}), whose words would be missed. "
            "Give the text without its tags."
        )
