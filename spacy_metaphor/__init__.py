"""Metaphor detection for spaCy: `nlp.add_pipe("metaphor_detector")`."""

from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"
__all__ = ["explain"]

if TYPE_CHECKING:
    from .explanation import explain


def __getattr__(name: str) -> Any:
    # Importing the package, as `spacy-metaphor --help` does, must not import spaCy.
    if name == "explain":
        from .explanation import explain

        return explain
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
