"""JSON Lines with one document on each line."""

import json
from collections import Counter

from ..passages import Passage
from ..records import LISTS, Record, findings
from .base import Writer

_encode = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


class JsonLinesWriter(Writer):
    """Writes a line in pieces, so that a long document's metaphors are never all in memory."""

    def write(self, passage: Passage) -> None:
        document, provenance, found = passage.document, self.layout.provenance, findings(passage)
        line = ""
        if passage.offset == 0:
            head = {
                "source": document.source,
                "model": provenance.model,
                "columns": document.columns,
                "duplicate_of": document.duplicate_of,
                "settings": provenance._asdict(),
                "text": document.text,
            }
            line, self.comma = _encode(head)[:-1] + ', "metaphors": [', ""
            self.tail: Record = {name: [] for name in LISTS[1:]} | {"lemmas": Counter()}
        if metaphors := found.pop("metaphors"):
            line, self.comma = line + self.comma + _encode(metaphors)[1:-1], ", "
        self.tail["lemmas"].update(found.pop("lemmas"))
        for name, more in found.items():
            self.tail[name] += more
        if passage.is_last:
            line += f"], {_encode(self.tail | {'counts': passage.counts._asdict()})[1:]}\n"
        # JSON allows these three bare, but many readers end a line at them.
        for mark in "\x85\u2028\u2029":
            line = line.replace(mark, f"\\u{ord(mark):04x}")
        self.file.write(line)
