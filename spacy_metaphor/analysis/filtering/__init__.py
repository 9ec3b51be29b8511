"""The user's settings, as functions from record to record.

Her lexicon and her corrections amend the findings. Limits and a topic then narrow them.
"""

from collections.abc import Iterable

from ...reading.documents import Document
from ..records import Record
from ..settings import LIKELY, Provenance, Settings, option
from .corrections import Corrections
from .narrowing import narrow
from .relabelling import Relabeller
from .topics import Topic

_NEED_MEANINGS = ("about", "min_vividness", "min_confidence")


class Filters:
    """Take records that were made with `scored` to what `wanted` asks for, if that is stricter."""

    def __init__(self, scored: Provenance, wanted: Settings, documents: Iterable[Document]) -> None:
        given = {
            name: value
            for name in ("threshold", "min_novelty", "near", *_NEED_MEANINGS)
            if (value := getattr(wanted, name)) is not None
        }
        for name in given.keys() & _NEED_MEANINGS:
            scored.require("meanings", option(name), ", or use --near" * (name == "about"))
        given.setdefault("min_confidence", LIKELY if scored.meanings else None)
        given["content_words_only"] = scored.content_words_only or wanted.content_words_only
        self._corrections = Corrections(wanted.sheets, documents)
        if wanted.sheets:
            names = [scored.corrections, *(path.name for path in wanted.sheets)]
            given["corrections"] = " + ".join(filter(None, names))
        self._narrows = scored._replace(**given)._replace(min_confidence=None) != scored
        self._relabel = None
        if wanted.domains:
            self._relabel = Relabeller(
                wanted.domains, wanted.replace_domains, scored.domain_lexicon
            )
            given["domain_lexicon"] = self._relabel.name
        self.provenance = used = scored._replace(**given)
        self.topic = Topic(used.topic) if self._narrows and used.topic is not None else None

    def amend(self, record: Record) -> Record:
        return self._corrections.apply(self._relabel(record) if self._relabel else record)

    def narrow(self, record: Record) -> Record:
        return narrow(record, self.provenance, self.topic) if self._narrows else record

    def require_hits(self) -> None:
        """To call once every record has been narrowed."""
        if self.topic:
            self.topic.require_hits(by_target=self.provenance.about is not None)

    @property
    def notes(self) -> list[str]:
        unseen = self.topic.unseen if self.topic else []
        return self._corrections.notes + [f'No text has the topic word "{t}".' for t in unseen]
