"""`spacy-metaphor convert`: the published corpora as .spacy files."""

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
            "film-reviews, jankowiak, lcc, magpie, model-labelled."
        ),
    ] = None,
    assets: Annotated[Path, typer.Option(help="Where the published files are.")] = Path("assets"),
    output: Annotated[Path, typer.Option(help="Where the .spacy files go.")] = Path("corpus"),
    folds: Annotated[int, typer.Option(min=2, help="Folds of MOH-X and TroFi.")] = 10,
    seed: Annotated[int, typer.Option(help="Seed of the folds and of PARSEME's dev set.")] = 0,
    verify: Annotated[bool, typer.Option(help="Check each file's md5.")] = True,
) -> None:
    """Convert the published corpora to .spacy files, and print their counts."""
    from ..corpora.assets import Assets
    from ..corpora.convert import CORPORA, PAPERS_CORPORA, Converter, describe
    from ..corpora.docbin import write_docs

    for name in corpora or ():
        if name not in CORPORA:
            raise InputError(f"There is no corpus {name!r}. Choose from {', '.join(CORPORA)}.")
    converter = Converter(Assets(assets, verify), folds, seed)
    for name in corpora or PAPERS_CORPORA:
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
