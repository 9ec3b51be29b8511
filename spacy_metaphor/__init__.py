"""Metaphor detection for spaCy: `nlp.add_pipe("metaphor_detector")`."""

import os
from typing import TYPE_CHECKING, Any

__version__ = "0.3.0"
__all__ = ["explain", "register_extensions"]

# ONNX Runtime uploads telemetry and keeps a device id, unless it finds this when it is imported.
# Workers inherit the setting.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

if TYPE_CHECKING:
    from .attributes.extensions import register_extensions
    from .explanation import explain


def __getattr__(name: str) -> Any:
    # Importing the package, as `spacy-metaphor --help` does, must not import spaCy.
    if name == "explain":
        from .explanation import explain

        return explain
    if name == "register_extensions":
        from .attributes.extensions import register_extensions

        return register_extensions
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
