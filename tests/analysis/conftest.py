import csv
import io
import re
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from spacy_metaphor.attributes import (
    MWE,
    Idiom,
    Phrase,
    content_mask,
    get_metaphors,
    write_columns,
    write_domains,
    write_idioms,
    write_mwes,
    write_phrases,
    write_word_classes,
)
from spacy_metaphor.cli import main
from spacy_metaphor.components.detector import MetaphorDetector
from spacy_metaphor.components.mwe_tagger import MWETagger
from spacy_metaphor.words import word_mask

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
DOMAINS = {"flooded": "WATER", "drowning": "WATER", "soared": "HEIGHT", "path": "JOURNEY"}
PHRASES = {
    "flooded us": ("METAPHOR", 0.6, "WATER"),
    "drowning in debt": ("METAPHOR", 0.9, "WATER"),
    "like a rock": ("SIMILE", 0.8, ""),
}


def score_words(detector, docs, predictions):
    for doc in docs:
        words = word_mask(doc).tolist()
        verdicts = [VERDICTS.get(t.lower_, (0.01, 0.0)) if words[t.i] else (0.0, 0.0) for t in doc]
        counted = content_mask(doc).tolist() if detector.content_words_only else words
        flags = [counted[t.i] and verdicts[t.i][0] >= detector.threshold for t in doc]
        write_columns(
            doc,
            is_metaphor=flags,
            metaphor_score=[score for score, _ in verdicts],
            metaphor_novelty=[verdicts[i][1] if flag else None for i, flag in enumerate(flags)],
        )


def score_words_and_phrases(detector, docs, predictions):
    docs = list(docs)
    score_words(detector, docs, predictions)
    for doc in docs:
        write_domains(doc, {t.i: DOMAINS.get(t.lower_, "") for t in get_metaphors(doc)})
        write_word_classes(doc, ["VERB" if t.lower_.endswith(("ed", "ing")) else "" for t in doc])
        spans = [doc.char_span(*m.span()) for m in re.finditer("|".join(PHRASES), doc.text)]
        found = [Phrase(s.start, s.end, *PHRASES[s.text]) for s in spans if s and get_metaphors(s)]
        write_phrases(doc, [each for each in found if each.score >= detector.phrase_threshold])


def pairs(doc, *words):
    return zip(*([t for t in doc if t.text == word] for word in words), strict=False)


def tag_mwes(tagger, docs, predictions):
    for doc in docs:
        write_mwes(doc, [MWE(pair, "VPC.full", 0.9) for pair in pairs(doc, "called", "off")])


def tag_mwes_and_idioms(tagger, docs, predictions):
    docs = list(docs)
    tag_mwes(tagger, docs, predictions)
    for doc in docs:
        write_idioms(
            doc, [Idiom(p, "spill the beans", 0.7) for p in pairs(doc, "spilled", "beans")]
        )


def answer_phrase_threshold(monkeypatch, getter):
    setting = MetaphorDetector.phrase_threshold.getter(getter)
    monkeypatch.setattr(MetaphorDetector, "phrase_threshold", setting)


@pytest.fixture
def rigged(monkeypatch):
    """Makes both pipes answer from tables, so that tests don't depend on the weights."""
    for pipe, write in (
        (MetaphorDetector, score_words_and_phrases),
        (MWETagger, tag_mwes_and_idioms),
    ):
        monkeypatch.setattr(pipe, "predict", lambda self, docs: None)
        monkeypatch.setattr(pipe, "set_annotations", write)
    answer_phrase_threshold(monkeypatch, lambda self: self._phrase_threshold or 0.5)
    monkeypatch.setattr(MWETagger, "finds_idioms", True)


@pytest.fixture
def version_1(rigged, monkeypatch):
    """The same, but with no phrases, idioms or word classes, as the first release's model."""
    monkeypatch.setattr(MetaphorDetector, "set_annotations", score_words)
    monkeypatch.setattr(MWETagger, "set_annotations", tag_mwes)
    answer_phrase_threshold(monkeypatch, lambda self: None)
    monkeypatch.setattr(MWETagger, "finds_idioms", False)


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
