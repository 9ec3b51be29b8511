"""Metaphor detection for spaCy: `nlp.add_pipe("metaphor_detector")`."""

# Each function imports what it needs, since `spacy-metaphor --help` must not wait for spaCy.
from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span, Token

    from .explanation import Explanation

__version__ = "0.4.0"
__all__ = ["explain", "register_extensions", "render", "to_dict"]

# ONNX Runtime uploads telemetry and keeps a device id, unless it finds this when it is imported.
# Workers inherit the setting.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def explain(token: Token | Span, nlp: Language | None = None) -> Explanation:
    """Why a word or a figure was flagged: `print(explain(doc[3]))`, or read the result's fields.

    nlp: the pipeline that scored it. Needed only for MisNet's shares, and only if the Doc or the
    pipeline has since been restored from bytes.
    """
    from . import explanation

    return explanation.explain(token, nlp)


def render(doc: Doc | Span, *, page: bool = False, jupyter: bool | None = None) -> str | None:
    """The text as HTML, with its figures coloured by kind. In a notebook it is shown instead.

    page: give a whole HTML page. jupyter: False to get the HTML in a notebook too.
    """
    from . import rendering

    return rendering.render(doc, page=page, jupyter=jupyter)


def to_dict(doc: Doc) -> dict[str, Any]:
    """A scored Doc's findings, ready for `json.dumps`: the record that a line of `.jsonl` holds."""
    from .analysis.records import from_docs

    return from_docs.to_dict(doc)


def register_extensions() -> None:
    """Register all of our `._` attributes, to read stored Docs in a process with no component.

    Adding, loading or unpickling a component does this too.
    """
    from .attributes import extensions

    extensions.register_extensions()
