"""CoNLL-U, with everything in MISC, and its two extensions that give MWEs an eleventh column."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from urllib.parse import quote

from spacy.attrs import DEP, IDX, IS_PUNCT, IS_SPACE, LENGTH, MORPH, POS, TAG
from spacy.tokens import Doc, Span, Token

from ...attributes.expressions import MWE, Idiom, get_idioms, get_mwes, has_idioms, has_mwe_tags
from ...attributes.grammar import read_lemmas, read_word_classes
from ...attributes.metaphors import get_phrases, has_phrases
from ...attributes.storage import read_column
from ...words.masks import CONTENT_POS
from ...words.texts import read_attributes
from ..records import Finding, Record
from ..records.from_docs import first_tokens
from ..records.to_docs import docs_of
from .base import Writer
from .spreadsheet import one_line

_PLUS_HEADER = (
    "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n"
)
_NO_PARSE = "\t".join("_" * 5)
# In a sent_id, "/" would name a parallel treebank. "%" is escaped too, so that ids stay distinct.
_NOT_IN_ID = re.compile(r"[/%\s]")
_NOT_IN_MISC = re.compile(r"[|=;%]|[^\S ]")
# What the first word of a phrase or an idiom says of it.
_DETAILS = {
    "phrases": {
        "PhraseScore": "score",
        "PhraseDomain": "domain",
        "Target": "target",
        "TargetDomain": "target_domain",
        "Vividness": "vividness",
        "DomainConfidence": "domain_confidence",
        "TargetConfidence": "target_confidence",
        "TargetDomainConfidence": "target_domain_confidence",
    },
    "idioms": {"IdiomScore": "score", "IdiomMeaning": "meaning", "IdiomRegister": "register"},
}

_Group = tuple[Sequence[int], str]  # Tokens that belong together, and their label.


class ConlluWriter(Writer):
    id_comment = "# sent_id = {}\n"
    mwe_column = False
    needs_docs = True

    def write(self, record: Record) -> None:
        self.sentences = 0
        details = defaultdict[int, str](str)  # By the character at which their token starts.
        for key, names in _DETAILS.items():
            for finding in record[key]:
                details[finding["start"]] += _details(finding, names)
        for offset, _, doc in docs_of(record, self.layout.provenance):
            self._write(doc, offset, record["text"], one_line(record["source"]), details)

    def _write(
        self, doc: Doc, offset: int, text: str, source: str, details: dict[int, str]
    ) -> None:
        offsets, lengths = doc.to_array([IDX, LENGTH]).reshape(-1, 2).T
        offsets = offsets + offset
        starts, ends = offsets.tolist(), (offsets + lengths).tolist()
        phrases = get_phrases(doc) if has_phrases(doc) else []
        idioms = get_idioms(doc) if has_idioms(doc) else []
        groups = _groups(phrases, idioms, get_mwes(doc) if has_mwe_tags(doc) else [])
        firsts = _first_tokens(doc, groups.values())
        codes = {name: _codes(each, firsts) for name, each in groups.items()}
        column = codes.pop("MWE") if self.mwe_column else None
        no_mwe = "*" if has_mwe_tags(doc) else "_"
        misc, grammar = _misc(doc, codes), _lemmas_and_classes(doc)
        parsed = any(map(doc.has_annotation, (TAG, POS, MORPH, DEP)))
        lines = []
        for sentence in _visible_tokens(doc, firsts):
            self.sentences += 1
            if self.sentences == 1:
                lines.append(f"# newdoc id = {source}\n")
            lines.append(self.id_comment.format(f"{_quoted(_NOT_IN_ID, source)}-{self.sentences}"))
            shown = " ".join(text[starts[sentence[0]] : ends[sentence[-1]]].split())
            lines.append(f"# text = {shown}\n")
            ids = {i: number for number, i in enumerate(sentence, start=1)}
            for i, number in ids.items():
                start, end = starts[i], ends[i]
                joined = "SpaceAfter=No|" if text[end : end + 1].strip() else ""
                parse = _parse(doc[i], ids) if parsed else _NO_PARSE
                last = "" if column is None else f"\t{column.get(i, no_mwe)}"
                lines.append(
                    f"{number}\t{text[start:end]}\t{grammar[i]}\t{parse}\t"
                    f"{misc[i]}{details.get(start, '')}{joined}TokenRange={start}:{end}{last}\n"
                )
            lines.append("\n")
        self.file.write(unicodedata.normalize("NFC", "".join(lines)))


class ConlluPlusWriter(ConlluWriter):
    mwe_column = True

    def start(self) -> None:
        self.file.write(_PLUS_HEADER)


class CuptWriter(ConlluPlusWriter):
    id_comment = "# source_sent_id = . . {}\n"


WRITERS = {".conllu": ConlluWriter, ".conllup": ConlluPlusWriter, ".cupt": CuptWriter}


def _quoted(marks: re.Pattern[str], text: str) -> str:
    return marks.sub(lambda mark: quote(mark[0], safe=""), text)


def _groups(phrases: list[Span], idioms: list[Idiom], mwes: list[MWE]) -> dict[str, list[_Group]]:
    return {
        "Phrase": [(range(span.start, span.end), span.label_) for span in phrases],
        "Idiom": [([t.i for t in i.tokens], _quoted(_NOT_IN_MISC, i.form)) for i in idioms],
        "MWE": [([t.i for t in mwe.tokens], mwe.category) for mwe in mwes],
    }


def _first_tokens(doc: Doc, kinds: Iterable[list[_Group]]) -> list[int]:
    """Where sentences start, except where that would cut a group."""
    inside = {i + 1 for kind in kinds for tokens, _ in kind for i in range(tokens[0], tokens[-1])}
    return [i for i in first_tokens(doc) if i not in inside]


def _visible_tokens(doc: Doc, firsts: list[int]) -> Iterator[list[int]]:
    blank = doc.to_array(IS_SPACE).tolist()
    sentences = pairwise([*firsts, len(doc)])
    return filter(None, ([i for i in range(*each) if not blank[i]] for each in sentences))


def _codes(groups: list[_Group], firsts: list[int]) -> dict[int, str]:
    """As PARSEME does, "1:VID" on a group's first word and "1" on the rest, in each sentence."""
    codes, numbers = defaultdict(list), Counter[int]()
    for (first, *rest), label in groups:
        sentence = bisect_right(firsts, first)
        numbers[sentence] += 1
        codes[first].append(f"{numbers[sentence]}:{label}")
        for i in rest:
            codes[i].append(str(numbers[sentence]))
    return {i: ";".join(each) for i, each in codes.items()}


def _details(finding: Finding, names: dict[str, str]) -> str:
    values = ((name, finding[key]) for name, key in names.items())
    return "".join(
        f"{name}={_quoted(_NOT_IN_MISC, value) if isinstance(value, str) else f'{value:.4f}'}|"
        for name, value in values
        if value not in (None, "")
    )


def _misc(doc: Doc, codes: dict[str, dict[int, str]]) -> list[str]:
    """Each token's findings. Every item ends with the bar that parts it from the next."""
    names = ("is_metaphor", "metaphor_score", "metaphor_novelty", "metaphor_domain")
    tokens = zip(*(read_column(doc, name) for name in names), strict=True)
    misc = [
        f"Metaphor={'Yes' if flag else 'No'}|MetaphorScore={score:.4f}|"
        + ("" if novelty is None else f"Novelty={novelty:.4f}|")
        + (domain and f"Domain={_quoted(_NOT_IN_MISC, domain)}|")
        if score or flag
        else ""
        for flag, score, novelty, domain in tokens
    ]
    for name, by_token in codes.items():
        for i, code in by_token.items():
            misc[i] += f"{name}={code}|"
    return misc


def _lemmas_and_classes(doc: Doc) -> list[str]:
    """The LEMMA and UPOS cells. Our class OTHER is no tag of UD's, so it is left unknown."""
    strings, marks = doc.vocab.strings, read_attributes(doc, POS, IS_PUNCT).T.tolist()
    tags = [
        strings[pos] if pos else "PUNCT" if punct else kind if kind in CONTENT_POS else "_"
        for (pos, punct), kind in zip(marks, read_word_classes(doc), strict=True)
    ]
    return [f"{lemma or '_'}\t{tag}" for lemma, tag in zip(read_lemmas(doc), tags, strict=True)]


def _parse(token: Token, ids: dict[int, int]) -> str:
    head = next((ids[above.i] for above in token.ancestors if above.i in ids), 0)
    arc = (str(head), token.dep_ if head else "root") if token.dep_ else ("", "")
    return "\t".join(cell or "_" for cell in (token.tag_, str(token.morph), *arc, ""))
