"""spaCy's own format, a DocBin."""

from spacy.tokens import Doc, DocBin
from srsly.msgpack import Packer

from ..records import Record
from ..records.to_docs import docs_of
from .base import Writer


class DocBinWriter(Writer):
    needs_docs = True

    def start(self) -> None:
        self.docs = DocBin()
        # DocBin would make a packer for each Doc, which takes half as long as scoring a short post.
        self.packer = Packer(use_bin_type=True)

    def write(self, record: Record) -> None:
        for offset, _, doc in docs_of(record, self.layout.provenance):
            self._add(
                doc, {"source": record["source"], "offset": offset, "columns": record["columns"]}
            )

    def _add(self, doc: Doc, extras: Record) -> None:
        # A token with no stored value reads as its attribute's default, None or False.
        # The first token keeps its values, as they show which pipes have seen the Doc.
        stored = {
            key: value
            for key, value in doc.user_data.items()
            if (value is not None and value is not False) or key[2:3] == (0,)
        }
        self.docs.add(doc)
        self.docs.user_data.append(self.packer.pack(stored | extras))

    def finish(self) -> None:
        self.docs.store_user_data = True
        self.file.buffer.write(self.docs.to_bytes())
