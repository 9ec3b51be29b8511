"""Writing to a span group that both pipes may share."""

from collections.abc import Collection, Iterable

from spacy.tokens import Doc, Span


def replace_spans(doc: Doc, key: str, labels: Collection[str], spans: list[Span]) -> None:
    """Replace the group's spans that have one of a pipe's `labels`, and keep the others."""
    others = [span for span in doc.spans.get(key, ()) if span.label_ not in labels]
    doc.spans[key] = sorted([*others, *spans], key=lambda span: span.start) if others else spans


def move_spans(spans: Iterable[Span], doc: Doc) -> list[Span]:
    """The same text in a Doc whose tokens are merged, once each."""
    moved = (
        doc.char_span(s.start_char, s.end_char, s.label, alignment_mode="expand", span_id=s.id)
        for s in spans
    )
    return list(dict.fromkeys(filter(None, moved)))
