"""CSV with one row for each metaphor, in its context."""

from ..passages import Passage, Word
from .base import Writer, rounded
from .spreadsheet import escape, one_line, start_sheet

COLUMNS = (
    *("source", "start", "end", "left", "word", "lemma", "right", "score", "novelty", "label"),
    *("content_word", "mwe", "mwe_category", "phrase_id", "context_start", "context_end"),
)


class ConcordanceWriter(Writer):
    def start(self) -> None:
        self.sheet = start_sheet(self.file, COLUMNS, self.layout.columns)

    def write(self, passage: Passage) -> None:
        document, text = passage.document, passage.document.text
        source = escape(document.source)
        carried = [escape(document.columns.get(name, "")) for name in self.layout.columns]
        previous: Word | None = None
        phrase = ""
        for word in passage.words if self.layout.all_words else passage.metaphors:
            if word.is_metaphor:
                if previous is None or not _adjacent(text, previous, word):
                    phrase = f"{source}@{word.start}"
                previous = word
            first, last = passage.context(word)
            mwe = passage.mwe(word)
            self.sheet.writerow(
                (
                    *(source, word.start, word.end),
                    escape(one_line(text[first : word.start]).rstrip()),
                    escape(passage.text(word)),
                    escape(passage.lemma(word)),
                    escape(one_line(text[word.end : last]).lstrip()),
                    *(rounded(word.score), rounded(word.novelty)),
                    *(int(word.is_metaphor), int(word.is_content)),
                    *((escape(mwe.text), mwe.category) if mwe else ("", "")),
                    phrase if word.is_metaphor else "",
                    *(first, last, *carried),
                )
            )


def _adjacent(text: str, before: Word, after: Word) -> bool:
    between = text[before.end : after.start]
    return not between.strip() and between.count("\n") < 2
