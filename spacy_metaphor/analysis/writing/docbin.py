"""spaCy's own format, a DocBin."""

from spacy.tokens import DocBin

from ..passages import Passage
from .base import Writer


class DocBinWriter(Writer):
    def start(self) -> None:
        self.docs = DocBin(store_user_data=True)

    def write(self, passage: Passage) -> None:
        doc, document = passage.doc, passage.document
        # A token with no stored value reads as its attribute's default, None or False.
        stored = {k: v for k, v in doc.user_data.items() if v is not None and v is not False}
        extras = {"source": document.source, "offset": passage.offset, "columns": document.columns}
        doc.user_data = stored | extras
        self.docs.add(doc)

    def finish(self) -> None:
        self.file.buffer.write(self.docs.to_bytes())
