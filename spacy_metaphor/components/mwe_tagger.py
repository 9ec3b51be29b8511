"""The `mwe_tagger` pipe."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..attributes import MWE, Idiom, write_idioms, write_mwes
from ..attributes.storage import IDIOM_LINK, forget
from ..encoding.mwe_tags import CATEGORIES, decode_tags
from ..errors import InputError
from ..lexicons.idioms import Entry, IdiomMatcher, bundled_entries, bundled_idioms, read_entries
from ..schema import Floats, softmax
from . import gold
from .base import Mask, Scorer, WordModel
from .idioms import find_idioms, with_idioms
from .spans import replace_spans
from .user_list import ListPipe, UserList


class Expressions(NamedTuple):
    mwes: list[MWE]
    idioms: list[Idiom] | None  # None from a model that has no such output.


def find_mwes(doc: Doc, logits: Floats, scorable: Mask) -> list[MWE]:
    found = decode_tags(doc, softmax(logits), scorable)
    return [MWE(tuple(doc[i] for i in indices), kind, score) for indices, kind, score in found]


class MWETagger(ListPipe):
    """Finds verbal multiword expressions, gaps and all, and idioms."""

    expected_gold = f'doc.spans["{gold.MWE_KEY}"]'
    task = "mwe"

    def __init__(
        self,
        nlp: Language,
        model: WordModel,
        name: str,
        *,
        idioms: str | Sequence[str] | None,
        spans_key: str | None,
        threads: int | None,
        scorer: Scorer | None,
    ) -> None:
        super().__init__(nlp, model, name, spans_key=spans_key, threads=threads, scorer=scorer)
        self.user_list = UserList(idioms, read_entries)
        self._own_matcher: tuple[list[Entry], IdiomMatcher] | None = None

    @property
    def labels(self) -> tuple[str, ...]:
        return CATEGORIES

    @property
    def finds_idioms(self) -> bool:
        return "idiom" in self.schema

    def add_idioms(self, source: str | Path | Sequence[str]) -> None:
        """Look for more idioms, given as the `idioms` setting is."""
        self.user_list.rows.extend(read_entries(source))
        self._check_own_idioms()

    def _check_own_idioms(self) -> None:
        if self.user_list.rows and not self.finds_idioms:
            raise InputError(
                f"The model {self.version} has no idiom output, so it can't use a list of idioms."
            )

    @property
    def matcher(self) -> IdiomMatcher:
        """The user's entries come before the package's, and so win a tie."""
        own = self.user_list.rows
        if not own:
            return bundled_idioms()
        if self._own_matcher is None or self._own_matcher[0] != own:
            entries = [*map(Entry._make, own), *bundled_entries()]
            self._own_matcher = (list(own), IdiomMatcher(entries))
        return self._own_matcher[1]

    def predict(self, docs: Iterable[Doc]) -> list[Expressions]:
        self._check_own_idioms()
        docs, schema = list(docs), self.schema
        found = []
        for doc, (rows, words) in zip(docs, self.run_model(docs), strict=True):
            mwes, idioms = find_mwes(doc, schema.take(rows, "mwe"), words), None
            if "idiom" in schema:
                logits, thresholds = schema.take(rows, "idiom")[:, 0], schema["idiom"].thresholds
                idioms, verbal = find_idioms(doc, self.matcher, logits, words, thresholds)
                mwes = with_idioms(mwes, verbal)
            found.append(Expressions(mwes, idioms))
        return found

    def set_annotations(self, docs: Iterable[Doc], scores: list[Expressions]) -> None:
        for doc, (mwes, idioms) in zip(docs, scores, strict=True):
            write_mwes(doc, mwes)
            if idioms is None:
                forget(doc, [IDIOM_LINK])
            else:
                write_idioms(doc, idioms)
            if self.spans_key:
                spans = [
                    Span(doc, run.start, run.end, mwe.category, span_id=str(number))
                    for number, mwe in enumerate(mwes, start=1)
                    for run in mwe.runs
                ]
                replace_spans(doc, self.spans_key, CATEGORIES, spans)
