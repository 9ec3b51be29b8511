from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .app import app

if TYPE_CHECKING:
    from spacy.tokens import Doc

    from ..lexicons.senses import Sense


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
    from ..lexicons.wordnet import WordNet, wordnet_reader

    if output.is_dir():
        raise InputError(f"{output} is a folder. Name a file, such as {output / 'lexicon.jsonl'}.")
    corpora = {path: read_docs(path, Vocab()) for path in without or ()}
    wordnet = WordNet(wordnet_reader())
    left_out = [doc.text for docs in corpora.values() for doc in docs]
    senses = list(wordnet.usages(left_out))
    entries = [{"lemma": each.lemma, "pos": each.pos, "example": each.example} for each in senses]
    output.parent.mkdir(parents=True, exist_ok=True)
    srsly.write_jsonl(output, entries)
    print(f"Wrote {len(entries):,} usages to {output}")
    for path, docs in corpora.items():
        print(f"{path}: {_coverage(senses, docs)}")


def _coverage(senses: list["Sense"], docs: list["Doc"]) -> str:
    """By the corpus's own lemmas and tags."""
    from ..components.gold import METAPHOR_KEY
    from ..lexicons.usages import Lexicon

    lexicon = Lexicon(senses)
    definitions = {sense.definition for sense in senses}
    targets = [token for doc in docs for span in doc.spans.get(METAPHOR_KEY, ()) for token in span]
    usages = [lexicon.basic_usage(each.lemma_, each.pos_, each.doc.text) for each in targets]
    missing, defined = usages.count(""), sum(map(definitions.__contains__, usages))
    return (
        f"of {len(usages):,} targets, {len(usages) - missing - defined:,} have an example, "
        f"{defined:,} a definition, and {missing:,} neither."
    )
