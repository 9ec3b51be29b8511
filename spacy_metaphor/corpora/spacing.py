"""Put back the spacing that a tokenised corpus has lost, as people would write it."""

import re
from collections.abc import Sequence

OPENS = re.compile(r"[(\[{‘“$]")
CLOSES = re.compile(r"[.,;:!?]+|[)\]}’”%']|n't|'(s|re|ve|ll|d|m)", re.IGNORECASE)


def natural_spaces(words: Sequence[str]) -> list[bool]:
    """Say for each word of one sentence whether a space follows it."""
    spaces = [True] * len(words)
    inside_quote = False
    for i, word in enumerate(words):
        opens, closes = bool(OPENS.fullmatch(word)), bool(CLOSES.fullmatch(word))
        if word == '"':
            # A quotation may have begun in an earlier sentence, so a final mark always closes.
            closes = inside_quote or i == len(words) - 1
            opens = inside_quote = not closes
        if opens:
            spaces[i] = False
        if closes and i > 0:
            spaces[i - 1] = False
    return spaces
