"""The terms of the code, the weights and each list. TERMS.md states them."""

import re
from pathlib import Path
from typing import Any

_ROW = re.compile(r"^\| ([a-z].*?) \| \[?(.*?)(?:]\((\S+)\))? \| (.*) \|$", re.MULTILINE)


def sources() -> list[dict[str, str]]:
    """An entry for each part, in the form of spaCy's `nlp.meta["sources"]`."""
    rows = _ROW.findall(Path(__file__).with_name("TERMS.md").read_text("utf-8"))
    # The name repeats the terms, since the README of `spacy package` shows no "license".
    return [
        {"name": f"spacy-metaphor's {part}: {terms}", "license": terms, "author": author}
        | ({"url": url} if url else {})
        for part, terms, url, author in rows
    ]


def add_sources(meta: dict[str, Any]) -> None:
    """Add them to a pipeline's meta, once, after the sources that it has."""
    known = [
        each if isinstance(each, dict) else {"name": each} for each in meta.get("sources") or ()
    ]
    meta["sources"] = known + [each for each in sources() if each not in known]
