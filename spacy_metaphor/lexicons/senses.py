"""Basic senses: what a word means when it is no metaphor.

WordNet orders senses by frequency, so its first is often the figurative one. senses.tsv names the
basic one for each lemma, word class and source domain, and leaves out those in doubt.
"""

import re
from collections import defaultdict
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

INSTALL_WORDNET = "Run `pip install nltk`, then `python -m nltk.downloader wordnet`."


class Sense(NamedTuple):
    """`pos` is a universal tag. The example or the definition may be empty."""

    lemma: str
    pos: str
    example: str
    definition: str = ""


def has_wordnet() -> bool:
    return _wordnet_folder() is not None


@lru_cache(maxsize=2**15)
def basic_sense(lemma: str, word_class: str = "", domain: str = "") -> Sense | None:
    """None if there is none to trust, or WordNet is not installed.

    With no word class, the lemma's commonest is taken. With no domain, or one that a user has
    named herself, its first is.
    """
    lemma, word_class = lemma.lower(), word_class.replace("PROPN", "NOUN")
    rows, domains = _table()
    for row_class, row_domain, synset in map(str.split, rows.get(lemma, ())):
        if word_class in (row_class, "") and (domain == row_domain or domain not in domains):
            return _read_sense(lemma, row_class, int(synset)) if has_wordnet() else None
    return None


@cache
def _table() -> tuple[dict[str, list[str]], set[str]]:
    """The rest of each lemma's rows, the likeliest first; and the domains' names."""
    text = Path(__file__).with_name("senses.tsv").read_text("utf-8")
    rows = defaultdict(list)
    for line in text.splitlines()[1:]:
        lemma, _, rest = line.partition("\t")
        rows[lemma].append(rest)
    return rows, set(re.findall(r"\t([A-Z]+)\t\d", text))


@cache
def _wordnet_folder() -> Any:
    if find_spec("nltk") is None:
        return None
    import nltk.data

    for name in ("corpora/wordnet.zip/wordnet/", "corpora/wordnet"):
        try:
            return nltk.data.find(name)
        except LookupError:
            continue
    return None


@cache
def _synsets(word_class: str) -> bytes:
    # A synset's id is its offset in this file, so NLTK's reader, slow to start, isn't needed.
    with _wordnet_folder().join(f"data.{word_class.lower()}").open() as file:
        return file.read()


def _read_sense(lemma: str, word_class: str, synset: int) -> Sense | None:
    data = _synsets(word_class)
    head, _, gloss = data[synset : data.find(b"\n", synset)].decode().partition(" | ")
    if not head.startswith(f"{synset:08} ") or f" {lemma}" not in head:  # Not WordNet 3.0.
        return None
    stem = lemma.rstrip("ey") if len(lemma) > 3 else lemma
    examples = (each for each in re.findall(r'"([^"]+)"', gloss) if stem in each.lower())
    return Sense(
        lemma, word_class, next(examples, ""), gloss.partition('"')[0].rstrip(" ;:,(").lstrip()
    )
