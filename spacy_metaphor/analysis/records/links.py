"""The words that a parse ties a metaphor to, which `--near` takes for near however far they are."""

from spacy.tokens import Doc, Token

from . import Range

# Relations that only pass a link on: in "the collapse of the economy", it goes through "of".
_LINKING = frozenset({"prep", "agent", "dative", "pobj", "poss", "compound", "nmod", "conj"})
_MODIFYING = frozenset({"amod", "acl", "relcl", "acl:relcl", "appos", "compound", "nmod", "poss"})
_SUBJECTS = frozenset({"nsubj", "nsubjpass", "nsubj:pass"})
_ARGUMENTS = _SUBJECTS | {"dobj", "obj", "obl", "attr", "appos", "amod"}
# A word in one of these relations is said of its head's subject.
_PREDICATES = frozenset({"attr", "acomp", "xcomp", "conj", "oprd", "prep", "pobj", "dobj", "advcl"})
_MOST_STEPS = 3


def linked_ranges(doc: Doc, first: int, last: int) -> list[Range]:
    """Where the words lie that tokens `first` to `last` are said of. Without a parse, nowhere."""
    if not doc[first].dep:
        return []
    linked = {word.i: word for token in doc[first : last + 1] for word in _said_of(token)}
    outside = (word for i, word in sorted(linked.items()) if not first <= i <= last)
    return [(word.idx, word.idx + len(word)) for word in outside if word.pos_ != "ADP"]


def _said_of(token: Token) -> list[Token]:
    """Its arguments, the noun that it modifies, and the subject of which it is predicated."""
    words = [child for child in token.children if child.dep_ in _ARGUMENTS | _LINKING - {"conj"}]
    for _ in range(_MOST_STEPS):
        if token.dep_ in _MODIFYING:
            words.append(token.head)
        if token.dep_ not in _PREDICATES or any(c.dep_ in _SUBJECTS for c in token.children):
            break
        token = token.head
        words += [child for child in token.children if child.dep_ in _SUBJECTS]
    ring = words
    for _ in range(_MOST_STEPS - 1):
        ring = [c for word in ring for c in word.children if c.dep_ in _LINKING | {"amod"}]
        words = words + ring
    return words
