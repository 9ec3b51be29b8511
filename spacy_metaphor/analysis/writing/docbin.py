"""spaCy's own format, a DocBin."""

from spacy.tokens import DocBin
from srsly.msgpack import Packer

from ..passages import Passage
from .base import Writer


class DocBinWriter(Writer):
    def start(self) -> None:
        self.docs = DocBin()
        # DocBin would make a packer for each Doc, which takes half as long as scoring a short post.
        self.packer = Packer(use_bin_type=True)

    def write(self, passage: Passage) -> None:
        doc, document = passage.doc, passage.document
        # A token with no stored value reads as its attribute's default, None or False.
        # The first token keeps its values, as they show which pipes have seen the Doc.
        stored = {
            key: value
            for key, value in doc.user_data.items()
            if (value is not None and value is not False) or key[2:3] == (0,)
        }
        extras = {"source": document.source, "offset": passage.offset, "columns": document.columns}
        self.docs.add(doc)
        self.docs.user_data.append(self.packer.pack(stored | extras))

    def finish(self) -> None:
        self.docs.store_user_data = True
        self.file.buffer.write(self.docs.to_bytes())
