"""A Doc's figures as HTML, through displaCy."""

from html import escape

from spacy import displacy
from spacy.tokens import Doc, Span
from spacy.util import filter_spans

from .attributes.figures import get_figures, get_span_domain
from .errors import InputError

_COLOURS = {"METAPHOR": "#ffd98e", "SIMILE": "#b5e0f7", "IDIOM": "#c9e8b5"}


def render(tokens: Doc | Span, *, page: bool, jupyter: bool | None) -> str | None:
    if not isinstance(tokens, Doc | Span):
        raise InputError(f"render takes one Doc or Span, not a {type(tokens).__name__}.")
    offset = tokens.start_char if isinstance(tokens, Span) else 0
    marks, colours = [], {}
    # An idiom may lie in another's gap, and marks can't nest.
    for span in filter_spans(get_figures(tokens)):
        label = escape(" · ".join(filter(None, (span.label_, get_span_domain(span)))))
        colours[label] = _COLOURS[span.label_]
        start, end = span.start_char - offset, span.end_char - offset
        marks.append({"start": start, "end": end, "label": label})
    marked = {"text": tokens.text, "ents": marks, "settings": {"lang": tokens.doc.lang_}}
    options = {"colors": colours}
    return displacy.render(marked, "ent", page=page, jupyter=jupyter, manual=True, options=options)
