"""The word lists that a model reads with. A bundle carries its own, so they never drift."""

from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from .domains import DomainLexicon
from .idioms import IdiomMatcher, parse_entries

_ENGLISH = ("domains/domains.tsv", "domains/target-domains.tsv", "idioms/idioms.tsv")


class WordLists:
    """texts: each list as TSV with a header, by its file's name. One that is missing is empty."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self.texts = texts

    def __reduce__(self) -> tuple[Any, ...]:
        return WordLists, (self.texts,)

    def text(self, name: str) -> str:
        return self.texts.get(f"{name}.tsv", "")

    @cached_property
    def domains(self) -> DomainLexicon:
        return DomainLexicon(base=self.text("domains"))

    @cached_property
    def idioms(self) -> IdiomMatcher:
        return IdiomMatcher(parse_entries(self.text("idioms")))

    @cached_property
    def target_domains(self) -> dict[str, list[str]]:
        """What a metaphor that is said of a noun most likely speaks of, and what next."""
        rows = (line.split("\t") for line in self.text("target-domains").splitlines()[1:])
        return {noun: domains for noun, *domains in rows}


@cache
def package_lists(language: str | None) -> WordLists:
    """For a model that brings none. We have them for English only."""
    paths = (Path(__file__).parent / name for name in (_ENGLISH if language == "en" else ()))
    return WordLists({path.name: path.read_text("utf-8") for path in paths})
