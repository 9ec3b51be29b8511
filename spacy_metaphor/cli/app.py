"""The Typer app that every command joins."""

import glob
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperGroup

# The order of `--help`.
PANELS = {
    "Study your texts": ("annotate", "compare", "explain", "domains", "sample", "check", "train"),
    "Test and build models": (
        *("evaluate", "crossval", "robustness", "convert", "count", "lexicon"),
        *("config", "calibrate", "label", "export", "fit-heads"),
    ),
}


def _expand(ctx: Any, parameter: Any, inputs: Iterable[str | Path] | None) -> list[str | Path]:
    """Windows' shells leave ~ and wildcards to the program."""
    expanded: list[str | Path] = []
    for given in inputs or ():
        path = os.path.expanduser(given)  # noqa: PTH111
        matches = [] if os.path.lexists(path) else glob.glob(path, recursive=True)  # noqa: PTH207
        expanded += map(type(given), sorted(matches) or [path])  # Names of test sets stay strings.
    return expanded


class _Commands(TyperGroup):
    def get_command(self, ctx: Any, name: str) -> Any:
        command = super().get_command(ctx, name)
        for parameter in command.params if command else ():
            if parameter.nargs == -1:  # The inputs.
                parameter.callback = _expand
        return command

    def list_commands(self, ctx: Any) -> list[str]:
        listed = []
        for panel, names in PANELS.items():
            for name in filter(self.commands.__contains__, names):
                self.commands[name].rich_help_panel = panel  # type: ignore[attr-defined]
                listed.append(name)
        return list(dict.fromkeys([*listed, *self.commands]))


app = typer.Typer(
    cls=_Commands, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)


@app.callback()
def describe() -> None:
    """Find metaphors in English text, and train and test the models that do."""
