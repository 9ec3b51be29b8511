"""MOH-X (Mohammad et al. 2016) and TroFi (Birke and Sarkar 2006): one labelled verb a sentence."""

import re
from collections.abc import Sequence
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import InputError
from .files import Columns, parse_label, read_rows
from .reference import Sentence, make_doc, written_words

# Those of TroFi's fifty verbs.
IRREGULAR_FORMS = {
    "die": "dying",
    "drink": "drank|drunk",
    "eat": "ate|eaten",
    "fly": "flew|flown|flies",
    "lend": "lent",
    "ride": "rode|ridden",
    "sleep": "slept",
    "stick": "stuck",
    "strike": "struck|stricken",
}


def read_verbs(path: Path, vocab: Vocab) -> list[Doc]:
    """One Doc a row. The words round the verb are unknown, not literal, so they get no label."""
    columns: Columns = {
        "verb": str.strip,
        "sentence": str.split,
        "verb_idx": int,
        "label": parse_label,
    }
    docs = []
    for verb, tokens, index, label in read_rows(path, columns):
        if not 0 <= index < len(tokens):
            raise InputError(f"{path}: {' '.join(tokens)!r} has no word {index}.")
        words = written_words(tokens)
        target = words[find_verb(verb, tokens, index)]
        target.is_metaphor, target.lemma, target.pos = label, verb, "VERB"
        docs.append(make_doc(vocab, [Sentence(words)]))
    return docs


def find_verb(verb: str, tokens: Sequence[str], index: int) -> int:
    """The form of the verb that is nearest the stated index, which in a few TroFi rows is off."""
    stem = re.escape(verb.removesuffix("e"))
    regular = f"{stem}{re.escape(verb[-1:])}?(e|s|es|ed|ing)?"
    forms = re.compile(f"{regular}|{IRREGULAR_FORMS.get(verb, regular)}", re.IGNORECASE)
    matches = [i for i, token in enumerate(tokens) if forms.fullmatch(token)]
    return min(matches, key=lambda i: abs(i - index), default=index)
