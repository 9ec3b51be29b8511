"""`spacy-metaphor count`: the labels in a corpus, which `spacy debug data` doesn't know of."""

from pathlib import Path
from typing import Annotated

import typer

from .app import app


@app.command()
def count(files: Annotated[list[Path], typer.Argument(help=".spacy files or tables.")]) -> None:
    """Count a corpus's labels."""
    from spacy.vocab import Vocab

    from ..corpora.convert import describe
    from ..corpora.docbin import read_docs
    from ..corpora.targets import is_table, read_targets

    for path in files:
        docs = (read_targets if is_table(path) else read_docs)(path, Vocab())
        print(f"{path}: {describe(docs) if docs else '0 docs'}")
