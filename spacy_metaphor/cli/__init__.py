"""The `spacy-metaphor` command: one thin module for each subcommand."""

import importlib
import pkgutil
import sys

from ..errors import InputError
from .app import app


def main() -> None:
    for module in pkgutil.iter_modules(__path__, prefix=f"{__name__}."):
        importlib.import_module(module.name)
    try:
        app(prog_name="spacy-metaphor")
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
