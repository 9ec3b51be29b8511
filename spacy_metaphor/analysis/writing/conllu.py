"""CoNLL-U Plus, with metaphors in MISC and MWEs in the eleventh column, as in PARSEME's .cupt."""

from collections.abc import Iterator

from spacy.tokens import Token

from ...attributes import read_column
from ...encoding.sentences import sentence_starts
from ..passages import Passage
from .base import Writer
from .spreadsheet import one_line

_HEADER = "# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC PARSEME:MWE\n"
_NO_GRAMMAR = "\t".join("_" * 7)


class ConlluWriter(Writer):
    def start(self) -> None:
        self.header = _HEADER

    def write(self, passage: Passage) -> None:
        doc, text, source = passage.doc, passage.document.text, one_line(passage.document.source)
        if passage.offset == 0:
            self.sentences = 0
        offsets = doc.to_array("IDX") + passage.offset
        starts, ends = offsets.tolist(), (offsets + doc.to_array("LENGTH")).tolist()
        verdicts = _verdicts(passage)
        analysed = any(map(doc.has_annotation, ("TAG", "POS", "LEMMA", "DEP")))
        first_of = {mwe.tokens[0].i: mwe for mwe in passage.mwes}
        lines = []
        for sentence in self._sentences(passage):
            self.sentences += 1
            if self.sentences == 1:
                lines.append(f"{self.header}# newdoc id = {source}\n")
                self.header = ""
            shown = " ".join(text[starts[sentence[0]] : ends[sentence[-1]]].split())
            name = source.replace(" ", "_")
            lines.append(f"# sent_id = {name}-{self.sentences}\n# text = {shown}\n")
            codes: dict[int, str] = {}
            for number, mwe in enumerate((first_of[i] for i in sentence if i in first_of), start=1):
                codes.update({token.i: str(number) for token in mwe.tokens})
                codes[mwe.tokens[0].i] += f":{mwe.category}"
            ids = {i: number for number, i in enumerate(sentence, start=1)}
            for i, number in ids.items():
                start, end = starts[i], ends[i]
                joined = "SpaceAfter=No|" if text[end : end + 1].strip() else ""
                grammar = _grammar(doc[i], ids) if analysed else _NO_GRAMMAR
                lines.append(
                    f"{number}\t{text[start:end]}\t{grammar}\t{verdicts[i]}{joined}"
                    f"TokenRange={start}:{end}\t{codes.get(i, '*')}\n"
                )
            lines.append("\n")
        self.file.write("".join(lines))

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
