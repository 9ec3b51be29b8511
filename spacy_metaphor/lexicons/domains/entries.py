"""A lexicon's rows, and reading a user's own."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ...errors import InputError
from ..own_list import read_list

_WORD_COLUMNS = ("lemma", "word", "lemmas", "words", "term")
_DOMAIN_COLUMNS = ("domain", "source_domain", "domains")
_CLASS_COLUMNS = ("word_class", "pos", "part_of_speech")
_WORD_CLASSES = {
    **{name: name for name in ("", "NOUN", "VERB", "ADJ", "ADV", "PROPN", "OTHER")},
    **{"N": "NOUN", "V": "VERB", "ADJECTIVE": "ADJ", "ADVERB": "ADV"},
}


class Entry(NamedTuple):
    """With no word class, it holds for any. With no domain, it says that the word has none."""

    lemma: str
    word_class: str
    domain: str
    second_domain: str


def read_domains(path: str | Path) -> list[Entry]:
    """A spreadsheet with the columns `lemma` and `domain`, and perhaps the rest of `Entry`'s."""
    return read_list("domain lexicon", path, lambda file: _merged(_read_entries(file)))


def _read_entries(path: Path) -> Iterator[Entry]:
    from ...reading.tables import fold, read_table

    for row in read_table(path, _WORD_COLUMNS):
        cells = {fold(k): " ".join(normalize("NFKC", v).split()) for k, v in row.items()}
        if cells.keys().isdisjoint(_DOMAIN_COLUMNS):
            raise InputError(f'it needs a "domain" column, but has only {", ".join(row)}.')
        lemma, word_class, domain = (
            next(filter(None, map(cells.get, names)), "")
            for names in (_WORD_COLUMNS, _CLASS_COLUMNS, _DOMAIN_COLUMNS)
        )
        second = cells.get("second_domain", "")
        if lemma or domain or second:
            yield _entry(lemma.lower(), word_class.upper(), domain.upper(), second.upper())


def _entry(lemma: str, word_class: str, domain: str, second: str) -> Entry:
    if not lemma:
        raise InputError(f"a row has the domain {domain or second} but no lemma.")
    if any(mark in lemma for mark in " ,;*"):
        raise InputError(f'"{lemma}" is not one word. Give each word a row, and no wildcards.')
    if word_class not in _WORD_CLASSES:
        raise InputError(
            f'"{lemma}" has the word class "{word_class}". '
            "Use NOUN, VERB, ADJ or ADV, or leave the cell empty for all of them."
        )
    return Entry(lemma, _WORD_CLASSES[word_class], domain or second, second if domain else "")


def _merged(entries: Iterable[Entry]) -> list[Entry]:
    """A word that is listed under two domains has both, the earlier one first."""
    found: dict[tuple[str, str], dict[str, None]] = {}
    for lemma, word_class, *names in entries:
        domains = found.setdefault((lemma, word_class), {})
        domains.update(dict.fromkeys(filter(None, names)))
        if len(domains) > 2:
            raise InputError(f'"{lemma}" has the domains {", ".join(domains)}. Keep two at most.')
    return [Entry(*key, *[*domains, "", ""][:2]) for key, domains in found.items()]
