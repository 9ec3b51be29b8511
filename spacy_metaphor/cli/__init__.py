"""The `spacy-metaphor` command: one thin module for each subcommand."""

import importlib
import os
import pkgutil
import sys

from ..errors import InputError
from .app import app


def main() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # Closed by the caller, as with `>&-`.
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
    for module in pkgutil.iter_modules(__path__, prefix=f"{__name__}."):
        importlib.import_module(module.name)
    try:
        # Typer would also expand --about "econom*" on Windows. `app` expands only input paths.
        app(prog_name="spacy-metaphor", windows_expand_args=False)
    except (InputError, OSError) as error:
        sys.exit(f"Error: {error}")
    finally:
        _flush_output()


def _flush_output() -> None:
    """Left to Python's own last flush, a reader that has gone or a full disk is an exception."""
    try:
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            sys.exit(f"Error: cannot write to standard output: {error.strerror}.")
