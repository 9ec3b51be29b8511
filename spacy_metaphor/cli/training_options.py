"""Options that the commands for training and evaluation share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import InputError

if TYPE_CHECKING:
    from thinc.api import Config

# Lets a command take overrides such as `--training.dropout 0.2`, as `spacy train` does.
WITH_OVERRIDES = {"allow_extra_args": True, "ignore_unknown_options": True}

ConfigPath = Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A training config.")]
Encoder = Annotated[
    str, typer.Option(help="An encoder's name or folder, or bundled, in place of the config's.")
]
Presets = Annotated[
    list[str] | None,
    typer.Option("--preset", help="Apply the config's [presets.NAME], if it has that section."),
]
GpuId = Annotated[int, typer.Option(help="The GPU to use; -1 for the CPU.")]
Quick = Annotated[bool, typer.Option("--quick/--full", help="A trial run on a small sample.")]


class Split(StrEnum):
    dev = "dev"
    test = "test"


SplitOption = Annotated[Split, typer.Option(help="Make choices on dev, never on test.")]


def use_gpu(gpu_id: int) -> None:
    if gpu_id >= 0:
        import spacy

        try:
            spacy.require_gpu(gpu_id)
        except ValueError as error:
            raise InputError(f"{error}. Leave --gpu-id out to use the CPU.") from error


def read_config(
    path: Path,
    overrides: list[str],
    *,
    encoder: str,
    quick: bool = False,
    on_cpu: bool = False,
    presets: list[str] | None = None,
    keep_encoder: bool = False,
) -> "Config":
    """on_cpu: with no encoder named, take the bundled one, or a small one for a quick run."""
    from weasel.util import parse_config_overrides
    from weasel.util.validation import show_validation_error

    from ..training.presets import load_with_presets, smaller_encoder
    from ..training.quick import shorten

    for argument in overrides:
        if argument.startswith("--") and "." not in argument.partition("=")[0]:
            raise InputError(f"{argument} is no option, nor an override such as --system.seed.")
    values = {"vars.encoder": encoder} if encoder else {}
    values |= parse_config_overrides(overrides, env_var="SPACY_CONFIG_OVERRIDES")
    try:
        with show_validation_error(path, hint_fill=False):
            replace = (on_cpu or quick) and not keep_encoder
            if replace and (chosen := smaller_encoder(path, values, quick=quick)):
                values["vars.encoder"] = chosen
            config = load_with_presets(path, presets or (), values)
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is no config: it is not UTF-8 text.") from error
    if quick:
        shorten(config)
    return config
