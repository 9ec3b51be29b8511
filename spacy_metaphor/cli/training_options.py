"""Options that the commands for training and evaluation share."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from ..configs import INSTALLED, find_config
from ..errors import InputError

if TYPE_CHECKING:
    from thinc.api import Config

# Lets a command take overrides such as `--training.dropout 0.2`, as `spacy train` does.
WITH_OVERRIDES = {"allow_extra_args": True, "ignore_unknown_options": True}

ConfigName = Annotated[
    str, typer.Argument(help=f"A training config's file, or one of: {', '.join(INSTALLED)}.")
]
Encoder = Annotated[
    str, typer.Option(help="An encoder's name or folder, or bundled, in place of the config's.")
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


def read_config(name: str, overrides: list[str], encoder: str = "") -> "Config":
    """With the overrides, and spaCy's defaults for what it leaves out."""
    from spacy.language import Language
    from spacy.util import load_config
    from weasel.util import parse_config_overrides
    from weasel.util.validation import show_validation_error

    path = find_config(name)
    for argument in overrides:
        if argument.startswith("--") and "." not in argument.partition("=")[0]:
            raise InputError(f"{argument} is no option, nor an override such as --system.seed.")
    values = {"vars.encoder": encoder} if encoder else {}
    values |= parse_config_overrides(list(overrides), env_var="SPACY_CONFIG_OVERRIDES")
    try:
        with show_validation_error(path, hint_fill=False):
            known = [f"vars.{each}" for each in load_config(path).get("vars", ())]
            for key in values:
                if key.startswith("vars.") and key not in known:
                    raise InputError(f"{name} has no {key}. It has {', '.join(known) or 'none'}.")
            config = Language.default_config.merge(load_config(path, values))
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is no config: it is not UTF-8 text.") from error
    return config
