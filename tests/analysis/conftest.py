import csv
import io
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

from spacy_metaphor.attributes import MWE, write_mwes
from spacy_metaphor.cli import main
from spacy_metaphor.components.detector import MetaphorDetector
from spacy_metaphor.components.mwe_tagger import MWETagger
from spacy_metaphor.words import is_word

# Score and novelty. Every other word scores 0.01.
VERDICTS = {
    "flooded": (0.95, 0.1),
    "soared": (0.9, 0.0),
    "drowning": (0.85, 0.4),
    "in": (0.8, -0.2),
    "rock": (0.75, 0.3),
    "solid": (0.8, 0.2),
    "devo": (0.9, 0.35),
    "devo-": (0.9, 0.35),
    "ured": (0.9, 0.35),
    "path": (0.15, 0.0),
}


@pytest.fixture
def rigged(monkeypatch):
    """Makes both pipes answer from a table, so that tests don't depend on the weights."""

    def predict(self, docs):
        return [
            np.array(
                [VERDICTS.get(t.lower_, (0.01, 0.0)) if is_word(t) else (0, 0) for t in doc]
            ).reshape(-1, 2)
            for doc in docs
        ]

    def tag(self, docs, predictions):
        for doc in docs:
            verbs, particles = ([t for t in doc if t.text == word] for word in ("called", "off"))
            pairs = zip(verbs, particles, strict=False)
            write_mwes(doc, [MWE(pair, "VPC.full", 0.9) for pair in pairs])

    monkeypatch.setattr(MetaphorDetector, "predict", predict)
    monkeypatch.setattr(MWETagger, "predict", lambda self, docs: None)
    monkeypatch.setattr(MWETagger, "set_annotations", tag)


class Result(NamedTuple):
    failed: bool
    out: str
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs the command line in an empty folder. A traceback fails the test."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["spacy-metaphor", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        code = stop.value.code
        return Result(bool(code), out, err + (code if isinstance(code, str) else ""))

    return run


@pytest.fixture
def put(tmp_path):
    def put(name, content, encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return path

    return put


@pytest.fixture(scope="session")
def rows():
    def rows(path):
        with Path(path).open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    return rows


@pytest.fixture(scope="session")
def save_rows():
    def save_rows(path, rows, encoding="utf-8-sig", delimiter=","):
        with Path(path).open("w", encoding=encoding, errors="replace", newline="") as file:
            sheet = csv.DictWriter(file, rows[0], delimiter=delimiter)
            sheet.writeheader()
            sheet.writerows(rows)

    return save_rows
