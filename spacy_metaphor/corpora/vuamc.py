"""The VU Amsterdam Metaphor Corpus (Steen et al. 2010): whole texts, labelled by MIPVU."""

import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from ..errors import InputError
from .files import Columns, read_rows
from .reference import CorpusWord, Sentence, natural_spaces

XML_IN_ZIP = "2541/VUAMC.xml"
TEI = "{http://www.tei-c.org/ns/1.0}"
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"

# The XML names no genres. A text's id starts with its BNC file; spoken files start with "k".
ACADEMIC = "a6u acj alp amm as6 b17 b1g clp clw crs cty ea7 ecv ew1 fef"
FICTION = "ab9 ac2 bmw bpa c8t cb5 ccw cdb faj fet fpb g0l"

# The longest matching start of a BNC C5 tag gives the universal tag.
UNIVERSAL_POS = {
    "AJ": "ADJ", "AT": "DET", "AV": "ADV", "AVP": "PART", "CJ": "SCONJ", "CJC": "CCONJ",
    "CR": "NUM", "DP": "PRON", "DT": "DET", "EX": "PRON", "IT": "INTJ", "NN": "NOUN",
    "NP": "PROPN", "OR": "ADJ", "PN": "PRON", "PO": "PART", "PR": "ADP", "PU": "PUNCT",
    "TO": "PART", "VB": "AUX", "VD": "VERB", "VH": "VERB", "VM": "AUX", "VV": "VERB", "XX": "PART",
}  # fmt: skip

# The BNC cuts "gonna", "innit" and their like in two.
CONTRACTIONS = {
    ("gon", "na"), ("wan", "na"), ("got", "ta"), ("du", "n"), ("n", "no"), ("dun", "no"),
    ("in", "n"), ("n", "it"), ("can", "not"), ("d'", "you"),
}  # fmt: skip


@dataclass
class Text:
    id: str
    genre: str
    sentences: dict[str, Sentence]


def read_vuamc(path: Path, novelty_path: Path | None = None) -> dict[str, Text]:
    """Read every text of the corpus's zip file, with the novelty scores of Do Dinh et al. 2018."""
    try:
        with zipfile.ZipFile(path) as archive:
            root = ElementTree.fromstring(archive.read(XML_IN_ZIP))
    except (zipfile.BadZipFile, KeyError, ElementTree.ParseError) as error:
        raise InputError(f"{path} is not a zip file with a sound {XML_IN_ZIP}: {error}") from error
    novelty = read_novelty(novelty_path) if novelty_path else {}
    texts = {}
    for text_index, text in enumerate(root.iterfind(f".//{TEI}group/{TEI}text")):
        parents = {child: parent for parent in text.iter() for child in parent}
        sentences = {}
        paragraph = None
        for sentence_index, element in enumerate(text.iter(f"{TEI}s")):
            words = _read_words(element, novelty.get((text_index, sentence_index), {}))
            sentences[element.attrib["n"]] = Sentence(
                words, starts_paragraph=parents[element] is not paragraph
            )
            paragraph = parents[element]
        text_id = text.attrib[XML_ID]
        texts[text_id] = Text(text_id, genre_of(text_id), sentences)
    if not texts:
        raise InputError(f"{path} holds no texts.")
    return texts


def read_novelty(path: Path) -> dict[tuple[int, int], dict[int, float]]:
    """Map (text, sentence) to {word: score}; all three are positions in the XML, from 0."""
    columns: Columns = {
        "text id": int,
        "sentence id": int,
        "token id": int,
        "score": _parse_novelty,
    }
    scores: dict[tuple[int, int], dict[int, float]] = {}
    for text, sentence, word, score in read_rows(path, columns):
        scores.setdefault((text, sentence), {})[word] = score
    return scores


def _parse_novelty(value: str) -> float:
    if not -1 <= float(value) <= 1:
        raise ValueError(value)
    return float(value)


def genre_of(text_id: str) -> str:
    if text_id[:3] in ACADEMIC.split():
        return "academic"
    if text_id[:3] in FICTION.split():
        return "fiction"
    return "conversation" if text_id.startswith("k") else "news"


def _read_words(sentence: Element, novelty: dict[int, float]) -> list[CorpusWord]:
    truncated = set(sentence.iterfind(f".//{TEI}seg[@function='trunc']/{TEI}w"))
    elements = [element for element in sentence.iter() if element.tag in (f"{TEI}w", f"{TEI}c")]
    words = []
    position = 0
    for element in elements:
        # The novelty file counts each marked part of a word ("rose", "-tinted") as a token.
        parts = range(position, position + max(1, len(element.findall(f"{TEI}seg"))))
        position = parts.stop
        score = next((novelty[part] for part in parts if part in novelty), None)
        is_marked = element.find(f"{TEI}seg") is not None
        is_metaphor = element.find(f"{TEI}seg[@function='mrw']") is not None
        tag = element.get("type", "")
        forms = _forms(element)
        lemmas = element.get("lemma", "").split()
        words += [
            CorpusWord(
                form,
                lemma=lemma,
                pos=UNIVERSAL_POS.get(tag[:3]) or UNIVERSAL_POS.get(tag[:2], "X"),
                is_metaphor=is_metaphor,
                # A few of the scores' positions are off; those on unmarked words are dropped.
                novelty=score if is_marked else None,
                is_truncated=element in truncated,
            )
            for form, lemma in zip(
                forms, lemmas if len(lemmas) == len(forms) else forms, strict=True
            )
        ]
    for word, space in zip(words, natural_spaces([word.text for word in words]), strict=True):
        word.space = space
    for word, following in pairwise(words):
        if (word.text.lower(), following.text.lower()) in CONTRACTIONS:
            word.space = False
    return words


def _forms(element: Element) -> list[str]:
    """The words of one <w>, which may be several ("more than") or in parts ("rose", "-tinted")."""
    parts = [re.sub(r"^\s*\n\s*|\s*\n\s*$", "", part) for part in _text_parts(element)]
    # A stray ">" is left over from the corpus's own markup.
    return "".join(parts).strip().lstrip(">").split()


def _text_parts(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag != f"{TEI}note":
            yield from child.itertext()
        yield child.tail or ""
