import csv
import io
import re
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest
import spacy
from thinc.api import Model

from spacy_metaphor.analysis import annotator
from spacy_metaphor.cli import main
from spacy_metaphor.schema import FIRST_OUTPUTS, OUTPUTS, Schema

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
# Score, domain, confidence in it, and vividness.
PHRASES = {
    "flooded us": (0.6, "WATER", 0.8, 1.5),
    "drowning in debt": (0.9, "WATER", 0.95, 2.0),
    "like a rock": (0.8, "SUBSTANCE", 0.95, 2.75),
}
# A phrase is said of the last of these before it.
TARGETS = {"economy": "ECONOMY", "letters": "COMMUNICATION", "we": "PEOPLE", "he": "PERSON"}


def logit(probability):
    """A little over, since scores are rounded down."""
    return np.log((probability + 2e-5) / (1 - probability - 2e-5))


def script(doc):
    """What the model says: for a token and an output, a logit, or a label and its probability."""
    for token in doc:
        score, novelty = VERDICTS.get(token.lower_, (0.01, 0.0))
        yield token.i, "metaphor", logit(score)
        yield token.i, "novelty", novelty + 2e-5
        is_verb = token.lower_.endswith(("ed", "ing"))
        yield token.i, "word_class", ("VERB" if is_verb else "NOUN", 0.99)
    for match in re.finditer("|".join(PHRASES), doc.text):
        score, domain, confidence, vividness = PHRASES[match[0]]
        span = doc.char_span(*match.span(), alignment_mode="expand")
        before = doc[max(span.start - 10, 0) : span.start]
        target = next((token for token in reversed(before) if token.lower_ in TARGETS), None)
        for token in span:
            yield token.i, "phrase", logit(score)
            yield token.i, "domain", (domain, confidence)
            yield token.i, "vividness", vividness - 2 + 2e-5
            yield token.i, "target", (str(target.i - token.i if target else 0), 0.99991)
            yield token.i, "target_domain", (TARGETS[target.lower_] if target else "PERSON", 0.99)
    for match in re.finditer(r"spilled (all )?the beans", doc.text):
        yield from ((token.i, "idiom", logit(0.7)) for token in doc.char_span(*match.span()))
    for match in re.finditer(r"called (\w+ ){0,2}off", doc.text):
        first, *_, last = doc.char_span(*match.span())
        yield first.i, "mwe", ("VPC.full", 0.9)
        yield last.i, "mwe", ("later", 0.9)


def answer_from_script(model, inputs, is_train):
    schema = Schema.from_dict(model.attrs["schema"])
    outputs = [np.full((len(doc), schema.width), -9, dtype="f") for doc in inputs[0]]
    for doc, rows in zip(inputs[0], outputs, strict=True):
        for output in schema:
            if output.labels:
                schema.take(rows, output.name)[:, 0] = -1
        for i, name, said in script(doc):
            if name in schema and schema[name].labels:
                (label, probability), labels = said, schema[name].labels
                row = schema.take(rows, name)[i]
                row[:] = np.log((1 - probability) / (len(labels) - 1))
                row[labels.index(label)] = np.log(probability)
            elif name in schema:
                schema.take(rows, name)[i] = said
    return outputs, list


@spacy.registry.architectures("tests.Rigged.v1")
def build_rigged(task: str, outputs: list[str]):
    schema = Schema.of(outputs).for_task(task).to_dict()
    return Model("rigged", answer_from_script, attrs={"schema": schema})


def rig(monkeypatch, outputs):
    load = annotator.load_pipeline

    def load_rigged(name, **options):
        if name:
            return load(name, **options)
        nlp = spacy.blank("en")
        for factory, task in (("mwe_tagger", "mwe"), ("metaphor_detector", "metaphor")):
            model = {"@architectures": "tests.Rigged.v1", "task": task, "outputs": list(outputs)}
            nlp.add_pipe(factory, config={"model": model})
        return nlp

    monkeypatch.setattr(annotator, "load_pipeline", load_rigged)


@pytest.fixture
def rigged(monkeypatch):
    """A scripted model stands in for the bundled one, so that tests don't depend on the weights."""
    rig(monkeypatch, OUTPUTS)


@pytest.fixture
def version_1(rigged, monkeypatch):
    """The same, but with no phrases, idioms or word classes, as the first release's model."""
    rig(monkeypatch, FIRST_OUTPUTS)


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
