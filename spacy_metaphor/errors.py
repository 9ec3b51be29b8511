"""Mistakes that a user can mend."""

from importlib.util import find_spec


class InputError(ValueError):
    """Bad input or settings. The command line prints these without a traceback."""


class NotAnnotatedError(InputError, AttributeError):
    """A Doc lacks what was asked of it. As an AttributeError, it lets `hasattr` answer."""

    def __init__(self, what: str, component: str, has_run: bool = False) -> None:
        super().__init__(what, component)
        self.has_run = has_run

    def __str__(self) -> str:
        what, component = self.args
        if self.has_run:
            return f'The model of the "{component}" that read this Doc has no {what} output.'
        return (
            f'No {what}s: the "{component}" component has not seen this Doc, or the Doc was '
            "stored without its user data. DocBin needs store_user_data=True."
        )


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
