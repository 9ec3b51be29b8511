"""`spacy-metaphor convert` and `count`: corpora as .spacy files, and the labels in them."""

from pathlib import Path
from typing import Annotated

import typer

from ..errors import InputError
from .app import app


@app.command()
def convert(
    corpora: Annotated[
        list[str] | None,
        typer.Argument(
            help="vuamc, vua18, vua-verb, mohx, trofi, parseme, streusle: the default. Also "
            "film-reviews, jankowiak, lcc, magpie, model-labelled, standoff, vua20, meanings, "
            "lcc-meanings, "
            "or your own table of sentences, word indices and labels."
        ),
    ] = None,
    assets: Annotated[Path, typer.Option(help="Where the published files are.")] = Path("assets"),
    output: Annotated[Path, typer.Option(help="Where the .spacy files go.")] = Path("corpus"),
    folds: Annotated[int, typer.Option(min=2, help="Folds of MOH-X and TroFi.")] = 10,
    seed: Annotated[int, typer.Option(help="Seed of the folds and of PARSEME's dev set.")] = 0,
    verify: Annotated[bool, typer.Option(help="Check each file's md5.")] = True,
) -> None:
    """Convert the published corpora, or your own table, to .spacy files, and print their counts."""
    from ..corpora.convert import CORPORA, PAPERS_CORPORA, Converter, describe
    from ..corpora.docbin import write_docs
    from ..corpora.files import Assets
    from ..corpora.targets import is_table, read_targets

    tables: dict[str, Path] = {}
    for name in corpora or ():
        if is_table(name):
            if (other := tables.setdefault(Path(name).stem, Path(name))) != Path(name):
                raise InputError(f"{other} and {name} would both become {other.stem}.spacy.")
        elif name not in CORPORA:
            known = ", ".join(CORPORA)
            raise InputError(f"There is no corpus {name!r}. Give a table, or one of {known}.")
    converter = Converter(Assets(assets, verify), folds, seed)
    for stem, table in tables.items():
        path, docs = output / f"{stem}.spacy", read_targets(table, converter.vocab)
        write_docs(path, docs)
        print(f"{path}: {describe(docs)}")
    for name in filter(CORPORA.__contains__, corpora or PAPERS_CORPORA):
        # Folds left over from a run with more of them would overlap the new ones.
        stale = set(output.glob(f"{name}/fold-*/*.spacy"))
        for stem, docs in CORPORA[name](converter):
            path = output / f"{stem}.spacy"
            if not docs:
                raise InputError(f"The files of {name} in {assets} hold nothing for {path}.")
            write_docs(path, docs)
            stale.discard(path)
            print(f"{path}: {describe(docs)}")
        for path in stale:
            path.unlink()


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
