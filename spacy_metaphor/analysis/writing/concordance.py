"""CSV with one row for each metaphor, phrase or idiom, in its context."""

from collections.abc import Iterator
from typing import Any

from ..passages import Finding, Passage, Word
from ..records import rounded
from .base import Writer
from .spreadsheet import escape, one_line, start_sheet


class ConcordanceWriter(Writer):
    """Subclasses give the columns that stand between the left context and the context's offsets."""

    columns: tuple[str, ...]

    def cells(self, passage: Passage) -> Iterator[tuple[Finding, list[Any], list[Any]]]:
        """Each thing found, with its cells before and after the right context."""
        raise NotImplementedError

    def start(self) -> None:
        topic = ("topic_word",) if self.layout.provenance.about else ()
        names = ("source", "start", "end", "left", *self.columns, *topic)
        names += ("context_start", "context_end")
        self.sheet = start_sheet(self.file, names, self.layout.columns)

    def write(self, passage: Passage) -> None:
        document, text = passage.document, passage.document.text
        source, about = escape(document.source), self.layout.provenance.about
        carried = [escape(document.columns.get(name, "")) for name in self.layout.columns]
        for found, before, after in self.cells(passage):
            first, last = passage.context(found)
            left = escape(one_line(text[first : found.start]).rstrip())
            right = escape(one_line(text[found.end : last]).lstrip())
            topic = [escape(found.topic)] if about else []
            row = (source, found.start, found.end, left, *before, right, *after, *topic)
            self.sheet.writerow((*row, first, last, *carried))


class WordsWriter(ConcordanceWriter):
    columns = (
        *("word", "lemma", "right", "score", "novelty", "label", "content_word"),
        *("word_class", "domain", "phrase", "idiom", "mwe", "mwe_category", "phrase_id"),
    )

    def cells(self, passage: Passage) -> Iterator[tuple[Finding, list[Any], list[Any]]]:
        text, source = passage.document.text, escape(passage.document.source)
        phrases = {
            i: escape(one_line(phrase.text))
            for phrase in passage.phrases
            for i in range(phrase.first, phrase.last + 1)
        }
        idioms = {
            at: escape(idiom.form)
            for idiom in passage.idioms
            for each in idiom.ranges
            for at in range(*each)
        }
        mwes = {t.i: (escape(m.text), m.category) for m in passage.mwes for t in m.tokens}
        previous: Word | None = None
        run = ""
        for word in passage.words if self.layout.all_words else passage.metaphors:
            flagged = word.is_metaphor
            if flagged:
                if previous is None or not _adjacent(text, previous, word):
                    run = f"{source}@{word.start}"
                previous = word
            after = [
                *(rounded(word.score), rounded(word.novelty) if flagged else ""),
                *(int(flagged), int(word.is_content), word.word_class),
                escape(word.domain) if flagged else "",
                phrases.get(word.first) or phrases.get(word.last, ""),
                idioms.get(word.start, ""),
                *(mwes.get(word.first) or mwes.get(word.last, ("", ""))),
                run if flagged else "",
            ]
            yield word, [escape(word.text), escape(word.lemma)], after


class PhrasesWriter(ConcordanceWriter):
    # `context` keeps the text whole, so that the user may edit `phrase` and still train on it.
    columns = ("phrase", "right", "kind", "domain", "score", "novelty", "label", "context")

    def cells(self, passage: Passage) -> Iterator[tuple[Finding, list[Any], list[Any]]]:
        for phrase in passage.phrases:
            context = escape(one_line(passage.document.text[slice(*passage.context(phrase))]))
            scores = rounded(phrase.score), rounded(phrase.novelty)
            after = [phrase.kind, escape(phrase.domain), *scores, 1, context]
            yield phrase, [escape(one_line(phrase.text))], after


class IdiomsWriter(ConcordanceWriter):
    columns = ("idiom", "right", "form", "domain", "score")

    def cells(self, passage: Passage) -> Iterator[tuple[Finding, list[Any], list[Any]]]:
        for idiom in passage.idioms:
            after = [escape(idiom.form), escape(idiom.domain), rounded(idiom.score)]
            yield idiom, [escape(one_line(idiom.text))], after


SHEETS = {"words": WordsWriter, "phrases": PhrasesWriter, "idioms": IdiomsWriter}


def _adjacent(text: str, before: Word, after: Word) -> bool:
    between = text[before.end : after.start]
    return not between.strip() and between.count("\n") < 2
