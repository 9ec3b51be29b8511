"""What counts as a word, and as a content word."""

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import IS_ALPHA, IS_PUNCT, IS_SPACE, LIKE_URL, LOWER, ORTH
from spacy.strings import get_string_id
from spacy.tokens import Doc, Token

CONTENT_POS = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})

_PREPOSITIONS = """
    aboard about above across after against along alongside amid amidst among amongst around as at
    atop before behind below beneath beside besides between beyond by despite down during except
    for from in inside into like near of off on onto out outside over per since than through
    throughout till to toward towards under underneath unlike until unto up upon versus via with
    within without
"""
_DETERMINERS = """
    a an the this that these those all another any both each either every neither no some such
    what whatever which whichever whose
"""
_PRONOUNS = """
    i me my mine myself you your yours yourself yourselves he him his himself she her hers herself
    it its itself we us our ours ourselves they them their theirs themselves who whom whoever
    anybody anyone anything everybody everyone everything nobody none nothing somebody someone
    something there
"""
_CONJUNCTIONS = """
    and or but nor although because how if though unless when whenever where whereas wherever
    whether while whilst why
"""
_AUXILIARIES = """
    am is are was were be been being can ca could may might must ought shall should will wo would
    not n't 's 'm 're 've 'd 'll
"""
FUNCTION_WORDS = frozenset(
    (_PREPOSITIONS + _DETERMINERS + _PRONOUNS + _CONJUNCTIONS + _AUXILIARIES).split()
)
_FUNCTION_IDS = frozenset(map(get_string_id, FUNCTION_WORDS))


def token_texts(doc: Doc) -> list[str]:
    """Every token's text, without the cost of making each Token."""
    return list(map(doc.vocab.strings.__getitem__, doc.to_array(ORTH).tolist()))


def runs_of(mask: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The (start, end) of each stretch of tokens that a mask picks."""
    edges = np.flatnonzero(np.diff(mask, prepend=False, append=False)).tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def is_word(token: Token) -> bool:
    """Punctuation, whitespace and URLs are not words."""
    return not (token.is_punct or token.is_space or token.like_url)


def word_mask(doc: Doc) -> NDArray[np.bool_]:
    """`is_word` for every token at once."""
    return doc.to_array([IS_PUNCT, IS_SPACE, LIKE_URL]).reshape(-1, 3).sum(axis=1) == 0


def scorable_mask(doc: Doc) -> NDArray[np.bool_]:
    """The words that could be metaphors: those with a letter or digit, so no symbols or emoji."""
    scorable = word_mask(doc)
    for i in np.flatnonzero(scorable & (doc.to_array(IS_ALPHA) == 0)).tolist():
        scorable[i] = any(map(str.isalnum, doc[i].text))
    return scorable


def function_word_mask(doc: Doc) -> NDArray[np.bool_]:
    """The tokens on the closed list of function words."""
    return np.array([word in _FUNCTION_IDS for word in doc.to_array(LOWER).tolist()], dtype=bool)


def is_content_word(token: Token) -> bool:
    """A noun, verb, adjective or adverb: by its tag if it has one, else by a closed list."""
    if not is_word(token):
        return False
    if token.pos:
        return token.pos_ in CONTENT_POS
    return token.lower_.replace("’", "'") not in FUNCTION_WORDS
