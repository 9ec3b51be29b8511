"""Options of the commands that score texts and write tables."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from ..analysis.counting import ITEMS
from ..analysis.settings import Settings
from . import text_options as options

Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace output files that exist.")]
Inputs = Annotated[
    list[Path] | None,
    typer.Argument(help="Texts and folders, or annotate's .jsonl. With none, standard input."),
]
Count = Annotated[
    str | None,
    typer.Option(metavar="ITEM", help=f"What is counted, and --only names: {', '.join(ITEMS)}."),
]
Only = Annotated[
    str, typer.Option(metavar="ITEMS", help='Keep only these: "WAR,HEALTH", "ECONOMY is WATER".')
]
Where = Annotated[
    list[str] | None,
    typer.Option(help='Keep only such documents: "party=Whig,Federalist", "year=1901-2001".'),
]


def _settings_options(
    model: options.Model = None,
    architecture: options.Architecture = None,
    threshold: options.Threshold = None,
    phrase_threshold: Annotated[
        float | None, typer.Option(help="The least score of a phrase, from 0 to 1.")
    ] = None,
    content_words_only: options.ContentWordsOnly = False,
    min_novelty: Annotated[
        float | None, typer.Option(help="Leave out metaphors more worn than this, from -1 to 1.")
    ] = None,
    min_vividness: Annotated[
        float | None, typer.Option(help="Leave out phrases more worn than this, from 1 to 3.")
    ] = None,
    min_confidence: Annotated[
        float | None,
        typer.Option(help="Count no domain or target that is less sure. By default 0.5."),
    ] = None,
    about: Annotated[
        str | None,
        typer.Option(metavar="WORDS", help='Keep only what is said of these: "econom*,inflation".'),
    ] = None,
    near: Annotated[
        str | None,
        typer.Option(metavar="WORDS", help="Keep only what is within six words of these."),
    ] = None,
    corrections: Annotated[
        list[Path] | None,
        typer.Option(metavar="SHEET", help="A sheet of findings that you corrected. Repeatable."),
    ] = None,
    idioms: Annotated[
        Path | None, typer.Option(help="A list of idioms to find besides ours.")
    ] = None,
    domains: Annotated[
        Path | None, typer.Option(help="A lexicon of source domains, to extend ours.")
    ] = None,
    replace_domains: Annotated[
        bool, typer.Option("--replace-domains", help="Use --domains alone, without ours.")
    ] = False,
) -> None:
    """Each is named as its field of `Settings`."""


def takes_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the options above in place of the command's `settings`, which they then fill."""
    shared = signature(_settings_options).parameters

    @wraps(command)
    def run(**given: Any) -> None:
        settings = Settings(**{name: given.pop(name) for name in shared})
        command(settings=settings, **given)

    own = [each for each in signature(command).parameters.values() if each.name != "settings"]
    shown = [each.replace(kind=Parameter.KEYWORD_ONLY) for each in (*own, *shared.values())]
    run.__signature__ = signature(command).replace(parameters=shown)  # type: ignore[attr-defined]
    return run
