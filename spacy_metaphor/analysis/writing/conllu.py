"""CoNLL-U, with everything in MISC, and its two extensions that give MWEs an eleventh column."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from urllib.parse import quote

from spacy.tokens import Token

from ...attributes import has_mwe_tags, read_column
from ...encoding.sentences import sentence_starts
from ..passages import Passage
from .base import Writer
from .spreadsheet import one_line

_PLUS_HEADER = (
    "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n"
)
_NO_GRAMMAR = "\t".join("_" * 7)
# In a sent_id, "/" would name a parallel treebank. "%" is escaped too, so that ids stay distinct.
_NOT_IN_ID = re.compile(r"[/%\s]")


class ConlluWriter(Writer):
    id_comment = "# sent_id = {0}\n"
    mwe_column = False

    def write(self, passage: Passage) -> None:
        doc, text, source = passage.doc, passage.document.text, one_line(passage.document.source)
        if passage.offset == 0:
            self.sentences = 0
        name = _NOT_IN_ID.sub(lambda mark: quote(mark[0], safe=""), source)
        offsets = doc.to_array("IDX") + passage.offset
        starts, ends = offsets.tolist(), (offsets + doc.to_array("LENGTH")).tolist()
        verdicts = _verdicts(passage)
        analysed = any(map(doc.has_annotation, ("TAG", "POS", "LEMMA", "DEP")))
        mwes = [([token.i for token in mwe.tokens], mwe.category) for mwe in passage.mwes]
        no_mwe = "*" if has_mwe_tags(doc) else "_"
        lines = []
        for sentence in self._sentences(passage):
            self.sentences += 1
            if self.sentences == 1:
                lines.append(f"# newdoc id = {source}\n")
            shown = " ".join(text[starts[sentence[0]] : ends[sentence[-1]]].split())
            lines.append(self.id_comment.format(f"{name}-{self.sentences}") + f"# text = {shown}\n")
            codes = _numbered(mwes, sentence)
            ids = {i: number for number, i in enumerate(sentence, start=1)}
            for i, number in ids.items():
                start, end = starts[i], ends[i]
                joined = "SpaceAfter=No|" if text[end : end + 1].strip() else ""
                grammar = _grammar(doc[i], ids) if analysed else _NO_GRAMMAR
                mwe = f"MWE={codes[i]}|" if i in codes and not self.mwe_column else ""
                last = f"\t{codes.get(i, no_mwe)}" if self.mwe_column else ""
                lines.append(
                    f"{number}\t{text[start:end]}\t{grammar}\t{verdicts[i]}{mwe}{joined}"
                    f"TokenRange={start}:{end}{last}\n"
                )
            lines.append("\n")
        self.file.write(unicodedata.normalize("NFC", "".join(lines)))

    def _sentences(self, passage: Passage) -> Iterator[list[int]]:
        """The visible tokens of each sentence. No MWE is cut."""
        doc = passage.doc
        has_sentences = doc.has_annotation("SENT_START", require_complete=True)
        starts = {each.start for each in doc.sents} if has_sentences else set(sentence_starts(doc))
        inside = {i + 1 for mwe in passage.mwes for i in range(mwe.tokens[0].i, mwe.tokens[-1].i)}
        sentence: list[int] = []
        for i, blank in enumerate(doc.to_array("IS_SPACE").tolist()):
            if sentence and i in starts and i not in inside:
                yield sentence
                sentence = []
            if not blank:
                sentence.append(i)
        if sentence:
            yield sentence


class ConlluPlusWriter(ConlluWriter):
    mwe_column = True

    def start(self) -> None:
        self.file.write(_PLUS_HEADER)


class CuptWriter(ConlluPlusWriter):
    id_comment = "# source_sent_id = . . {0}\n"


def _numbered(groups: Sequence[tuple[list[int], str]], sentence: list[int]) -> dict[int, str]:
    """PARSEME's codes for a sentence's tokens: "1:VID" on a group's first word, then "1"."""
    codes = defaultdict(list)
    inside = (group for group in groups if sentence[0] <= group[0][0] <= sentence[-1])
    for number, ((first, *rest), label) in enumerate(inside, start=1):
        codes[first].append(f"{number}:{label}")
        for i in rest:
            codes[i].append(str(number))
    return {i: ";".join(each) for i, each in codes.items()}


def _verdicts(passage: Passage) -> list[str]:
    names = ("is_metaphor", "metaphor_score", "metaphor_novelty")
    return [
        f"Metaphor={'Yes' if flag else 'No'}|MetaphorScore={score:.4f}|"
        + ("" if novelty is None else f"Novelty={novelty:.4f}|")
        if score
        else ""
        for flag, score, novelty in zip(*(read_column(passage.doc, n) for n in names), strict=True)
    ]


def _grammar(token: Token, ids: dict[int, int]) -> str:
    head = next((ids[above.i] for above in token.ancestors if above.i in ids), 0)
    arc = (str(head), token.dep_ if head else "root") if token.dep_ else ("", "")
    cells = (token.lemma_, token.pos_, token.tag_, str(token.morph), *arc, "")
    return "\t".join(cell or "_" for cell in cells)
