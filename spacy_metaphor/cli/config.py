"""What goes before `spacy train`: getting a config's file, and making room for the run."""

from itertools import count
from pathlib import Path
from typing import Annotated

import typer

from ..configs import find_config
from ..errors import InputError
from .app import app
from .training_options import ConfigName


@app.command()
def config(name: ConfigName) -> None:
    """Copy an installed config to NAME.cfg in this folder, for `spacy train` or to edit."""
    source = find_config(name)
    copy, text = Path(source.name), source.read_bytes()
    if copy.exists() and copy.read_bytes() != text:
        raise InputError(f"{copy} already exists, with other settings. Rename or delete it first.")
    copy.write_bytes(text)
    print(f"Wrote {copy}. Train it with `python -m spacy train {copy} --output FOLDER`.")


@app.command(hidden=True)
def set_aside(folder: Annotated[Path, typer.Argument()]) -> None:
    """Rename an earlier run's folder, since `spacy train` would delete its models."""
    if folder.exists():
        names = (folder.with_name(f"{folder.name}-earlier-{number}") for number in count(1))
        kept = folder.rename(next(name for name in names if not name.exists()))
        print(f"The earlier run in {folder} is now in {kept}.")
