"""JSON Lines with one document on each line."""

import json
from collections import Counter

from ..passages import Passage
from ..records import LISTS, Record, findings
from .base import Writer

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


class JsonLinesWriter(Writer):
    def write(self, passage: Passage) -> None:
        found = findings(passage)
        if passage.offset == 0 and passage.is_last:
            piece = _encode(self._head(passage) | found | _counts(passage)) + "\n"
        else:
            piece = self._piece(passage, found)
        # JSON allows these three bare, but many readers end a line at them.
        for mark in "\x85\u2028\u2029":
            piece = piece.replace(mark, f"\\u{ord(mark):04x}")
        self.file.write(piece)

    def _head(self, passage: Passage) -> Record:
        document, provenance = passage.document, self.layout.provenance
        return {
            "source": document.source,
            "model": provenance.model,
            "columns": document.columns,
            "duplicate_of": document.duplicate_of,
            "settings": provenance._asdict(),
            "text": document.text,
        }

    def _piece(self, passage: Passage, found: Record) -> str:
        """A long document's line is written in pieces, so its metaphors are never all in memory."""
        piece = ""
        if passage.offset == 0:
            piece, self.comma = _encode(self._head(passage))[:-1] + ', "metaphors": [', ""
            self.tail: Record = {name: [] for name in LISTS[1:]} | {"lemmas": Counter()}
        if metaphors := found.pop("metaphors"):
            piece, self.comma = piece + self.comma + _encode(metaphors)[1:-1], ", "
        self.tail["lemmas"].update(found.pop("lemmas"))
        for name, more in found.items():
            self.tail[name] += more
        if passage.is_last:
            piece += f"], {_encode(self.tail | _counts(passage))[1:]}\n"
        return piece


def _counts(passage: Passage) -> Record:
    return {"counts": passage.counts._asdict()}
