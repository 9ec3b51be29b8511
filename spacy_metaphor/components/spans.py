"""Writing to a span group that both pipes may share."""

from collections.abc import Collection

from spacy.tokens import Doc, Span


def replace_spans(doc: Doc, key: str, labels: Collection[str], spans: list[Span]) -> None:
    """Replace the group's spans that have one of a pipe's `labels`, and keep the others."""
    others = [span for span in doc.spans.get(key, ()) if span.label_ not in labels]
    doc.spans[key] = sorted([*others, *spans], key=lambda span: span.start) if others else spans
