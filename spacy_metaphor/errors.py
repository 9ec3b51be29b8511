"""Mistakes that a user can mend."""

from importlib.util import find_spec


class InputError(ValueError):
    """Bad input or settings. The command line prints these without a traceback."""


class UntrainedError(InputError):
    def __str__(self) -> str:
        return (
            "This architecture has no weights yet. Train it with `spacy train`, load a trained "
            "pipeline, or leave out the `model` setting to use the bundled model."
        )


class DamagedWeightsError(InputError):
    def __str__(self) -> str:
        return (
            f"The model's weights are damaged: {self.args[0]}. "
            "Copy the saved pipeline again or, for the bundled model, reinstall spacy-metaphor."
        )


def require_extra(extra: str, *modules: str, task: str = "This") -> None:
    """Say which extra to install if any of `modules` is missing."""
    missing = [module for module in modules if find_spec(module) is None]
    if missing:
        raise InputError(
            f"{task} needs {', '.join(missing)}. Install spacy-metaphor with its [{extra}] extra: "
            f'pip install ".[{extra}]" in a clone of the repository.'
        )
