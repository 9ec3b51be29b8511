"""JSON Lines with one document on each line."""

import json
from typing import Any

from ..passages import Passage
from .base import Writer, rounded

_encode = json.JSONEncoder(ensure_ascii=False).encode


class JsonLinesWriter(Writer):
    """Writes a line in pieces, so that a long document's metaphors are never all in memory."""

    def write(self, passage: Passage) -> None:
        document = passage.document
        if passage.offset == 0:
            head = {
                "source": document.source,
                "model": self.layout.provenance.model,
                "columns": document.columns,
                "duplicate_of": document.duplicate_of,
                "settings": self.layout.provenance._asdict(),
                "text": document.text,
            }
            self._write(_encode(head)[:-1] + ', "metaphors": [')
            self.mwes: list[dict[str, Any]] = []
            self.comma = ""
        metaphors = [
            {
                "start": word.start,
                "end": word.end,
                "word": passage.text(word),
                "lemma": passage.lemma(word),
                "score": rounded(word.score),
                "novelty": rounded(word.novelty),
                "content_word": word.is_content,
            }
            for word in passage.metaphors
        ]
        if metaphors:
            self._write(self.comma + _encode(metaphors)[1:-1])
            self.comma = ", "
        self.mwes += (
            {
                "text": mwe.text,
                "category": mwe.category,
                "score": rounded(mwe.score),
                "ranges": passage.mwe_ranges(mwe),
            }
            for mwe in passage.mwes
        )
        if passage.is_last:
            tail = _encode({"mwes": self.mwes, "counts": vars(passage.counts)})
            self._write(f"], {tail[1:]}\n")

    def _write(self, piece: str) -> None:
        # JSON allows these three bare, but many readers end a line at them.
        for mark in "\x85\u2028\u2029":
            piece = piece.replace(mark, f"\\u{ord(mark):04x}")
        self.file.write(piece)
