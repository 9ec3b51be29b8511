from pathlib import Path
from typing import Annotated

import typer

from .app import app


@app.command()
def lexicon(
    output: Annotated[Path, typer.Option("--output", "-o", help="The .jsonl file to write.")],
    without: Annotated[
        list[Path] | None,
        typer.Option(help="A .spacy file of test sentences to leave out. May be repeated."),
    ] = None,
) -> None:
    """Write the basic usages that MisNet trains with: WordNet's examples, literal ones first."""
    import srsly
    from spacy.vocab import Vocab

    from ..corpora.docbin import read_docs
    from ..errors import InputError
    from ..lexicons.senses import INSTALL_WORDNET
    from ..lexicons.wordnet import load_wordnet

    if output.is_dir():
        raise InputError(f"{output} is a folder. Name a file, such as {output / 'lexicon.jsonl'}.")
    sentences = [doc.text for path in without or () for doc in read_docs(path, Vocab())]
    wordnet = load_wordnet()
    if wordnet is None:
        raise InputError(f"This needs WordNet. {INSTALL_WORDNET}")
    entries = [
        {"lemma": sense.lemma, "pos": sense.pos, "example": sense.example}
        for sense in wordnet.usages(sentences)
    ]
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_jsonl(output, entries)
    print(f"Wrote {len(entries):,} usages to {output}")
