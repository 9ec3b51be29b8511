"""The `mwe_tagger` pipe."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span

from ..attributes.expressions import MWE, Idiom, write_idioms, write_mwes
from ..attributes.storage import TAGGER_NAMES, forget
from ..encoding.mwe_tags import CATEGORIES, decode_tags
from ..errors import InputError
from ..lexicons.idioms import IdiomEntry, IdiomMatcher, parse_entries, read_entries
from ..lexicons.lists import WordLists
from . import gold
from .base import Scorer, WordModel
from .idioms import FoundIdiom, FoundMWE, find_idioms, with_idioms
from .user_list import ListPipe, Rows, UserList


class Expressions(NamedTuple):
    mwes: list[FoundMWE]
    idioms: list[FoundIdiom] | None  # None from a model that has no such output.


def make_mwes(doc: Doc, found: list[FoundMWE]) -> list[MWE]:
    return [MWE(tuple(doc[i] for i in indices), kind, score) for indices, kind, score in found]


def _make_idioms(doc: Doc, found: list[FoundIdiom]) -> list[Idiom]:
    return [
        Idiom(tuple(doc[i] for i in indices), entry.form, score, entry.meaning, entry.register)
        for indices, entry, score in found
    ]


def _matcher_with(own: Rows, lists: WordLists) -> IdiomMatcher:
    """The user's entries come before the model's, and so win a tie."""
    if not own:
        return lists.idioms
    return IdiomMatcher([*(IdiomEntry(*row) for row in own), *parse_entries(lists.text("idioms"))])


class MWETagger(ListPipe):
    """Finds verbal multiword expressions, gaps and all, and idioms."""

    expected_gold = f'doc.spans["{gold.MWE_KEY}"]'
    task = "mwe"
    span_labels = CATEGORIES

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
        self.user_list = UserList(idioms, read_entries, _matcher_with)

    @property
    def labels(self) -> tuple[str, ...]:
        return CATEGORIES

    @property
    def finds_idioms(self) -> bool:
        return "idiom" in self.schema

    @property
    def matcher(self) -> IdiomMatcher:
        return self.user_list.over(self.reader.lists)

    def add_idioms(self, source: str | Path | Sequence[str]) -> None:
        """Look for more idioms, given as the `idioms` setting is."""
        self.user_list.rows = [*self.user_list.rows, *read_entries(source)]
        self._check_own_idioms()

    def _check_own_idioms(self) -> None:
        if self.user_list.rows and not self.finds_idioms:
            raise InputError(
                f"The model {self.version} has no idiom output, so it can't use a list of idioms."
            )

    def predict(self, docs: Iterable[Doc]) -> list[Expressions]:
        self._check_own_idioms()
        docs, schema = list(docs), self.schema
        if not docs:
            return []
        with self.read(docs) as (tokens, logits, _):
            # This needs no scores, so it is done while the model runs.
            proposals = list(map(self.matcher.propose, docs)) if "idiom" in schema else []
            activated = tokens.split(self.activate(logits()))
        found = []
        masks = tokens.split(tokens.words)
        for doc, rows, words, proposed in zip_longest(docs, activated, masks, proposals):
            mwes, idioms = decode_tags(doc, schema.take(rows, "mwe"), words), None
            if proposed is not None:
                scores, thresholds = schema.take(rows, "idiom")[:, 0], schema["idiom"].thresholds
                idioms = find_idioms(doc, proposed, scores, words, thresholds)
                mwes = with_idioms(mwes, idioms)
            found.append(Expressions(mwes, idioms))
        return found

    def set_annotations(self, docs: Iterable[Doc], scores: list[Expressions]) -> None:
        for doc, (found, idioms) in zip(docs, scores, strict=True):
            mwes = make_mwes(doc, found)
            forget(doc, TAGGER_NAMES)
            write_mwes(doc, mwes)
            if idioms is not None:
                write_idioms(doc, _make_idioms(doc, idioms))
            if self.spans_key:
                spans = [
                    Span(doc, run.start, run.end, mwe.category, span_id=str(number))
                    for number, mwe in enumerate(mwes, start=1)
                    for run in mwe.runs
                ]
                self.write_spans(doc, self.spans_key, spans)
