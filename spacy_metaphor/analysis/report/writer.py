"""Fills in the page: its styles, its scripts, the texts and what was found in them."""

import json
from importlib.resources import files
from string import Template
from typing import Any

from ...components.gold import FRESH
from ...lexicons.senses import basic_sense
from ...words.function_words import FUNCTION_WORDS
from ..filtering.topics import WINDOW
from ..records import Record, document_of
from ..writing.base import Writer
from ..writing.concordance import SHEETS
from .catalogue import Catalogue
from .findings import Findings

# They share one scope, and each may use the earlier ones as it loads.
_SCRIPTS = {
    "study": ("data", "state", "topic", "view", "rates", "search", "sheets"),
    "drawing": ("dom", "table", "image", "downloads", "panel"),
    "panels": (
        *("mappings", "domains", "trend", "phrases", "words", "documents", "lines"),
        *("place", "reader", "detail"),
    ),
}
_NOT_IN_PAGE = {"mwe", "mwe_category", "phrase_id"}  # Of the sheet of words.


class ReportWriter(Writer):
    narrows_itself = True

    def start(self) -> None:
        self.catalogue = Catalogue(self.layout.columns, self.layout.group_by)
        self.findings = Findings()
        self.head, self.tail = map(Template, _asset("page.html").split("$texts"))
        self.file.write(self.head.substitute(style=_asset("style.css")))

    def write(self, record: Record) -> None:
        self.file.write(",\n" * bool(self.catalogue) + _to_json(record["text"]))
        self.catalogue.add(document_of(record), record["counts"]["words"])
        self.findings.add(record)

    def finish(self) -> None:
        layout, findings = self.layout, self.findings
        study = {
            **layout.provenance._asdict(),
            "least_score": layout.least_score,
            "where": layout.where,
            "fresh": FRESH,
            "topic_window": WINDOW,
            "function_words": sorted(FUNCTION_WORDS),
            "has_phrases": layout.has_phrases,
            "has_idioms": layout.has_idioms,
            "sheets": {
                unit: [name for name in sheet.columns if name not in _NOT_IN_PAGE]
                for unit, sheet in SHEETS.items()
            },
            "documents": self.catalogue.describe(layout.left_out),
            "senses": [
                basic_sense(lemma, word_class, domain) if layout.senses and is_content else None
                for lemma, word_class, domain, is_content, _ in findings.entries
            ],
        }
        self.file.write(
            self.tail.substitute(
                study=_to_json(study),
                findings=",\n".join(_to_json(column) for column in findings.columns()),
                script=_script(),
            )
        )


def _script() -> str:
    parts = [f"{folder}/{name}" for folder, names in _SCRIPTS.items() for name in names]
    return "\n".join(_asset(f"scripts/{part}.js") for part in (*parts, "main"))


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _to_json(value: Any) -> str:
    """With no bare "<", nothing in a text can end the script element that holds it."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
