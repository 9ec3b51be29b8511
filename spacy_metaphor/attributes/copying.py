"""Taking annotations along where spaCy's own means would misplace them."""

from spacy.tokens import Doc, Span

from .expressions import get_idioms, get_mwes, write_idioms, write_mwes
from .metaphors import has_meanings, read_phrases, write_phrases
from .storage import (
    DEFAULTS,
    IDIOM_LINK,
    MWE_LINK,
    PHRASE_LINK,
    WORD_DEFAULTS,
    forget,
    has_stray_values,
    is_stored,
    read_column,
    read_values,
    write_columns,
    write_sparse,
)


def span_as_doc(span: Span) -> Doc:
    """A Span as a Doc, with its own tokens' annotations.

    `span.as_doc(copy_user_data=True)` copies those of the whole Doc, which `Doc.from_docs` would
    then lay over the neighbouring Docs' tokens.
    """
    doc, start = span.as_doc(), span.start_char
    for name in DEFAULTS:
        if is_stored(span.doc, name):
            values = read_values(span, name).items()
            write_sparse(doc, name, {offset - start: value for offset, value in values})
    return doc


def stored_names(doc: Doc) -> list[str]:
    """What to pass to `doc.to_json(underscore=...)` to keep all of the Doc's annotations.

    JSON holds one value a token, so this also moves a merged token's values to its start.
    """
    names = [name for name in DEFAULTS if len(doc) and is_stored(doc, name)]
    if has_stray_values(doc):
        before = doc.copy()
        forget(doc, names)
        write_columns(doc, **{n: read_column(before, n) for n in names if n in WORD_DEFAULTS})
        if PHRASE_LINK in names:
            write_phrases(doc, read_phrases(before), has_meanings(before))
        if MWE_LINK in names:
            write_mwes(doc, get_mwes(before))
        if IDIOM_LINK in names:
            write_idioms(doc, get_idioms(before))
    return names
