import re
import sys

import pytest
import spacy
import typer
from spacy.cli.evaluate import evaluate
from spacy.training import Example

from spacy_metaphor import cli
from spacy_metaphor.cli.app import PANELS, app
from spacy_metaphor.cli.convert import count
from spacy_metaphor.components import gold
from spacy_metaphor.corpora.docbin import write_docs

from ..evaluation.word_list import word_list_pipeline


@pytest.fixture
def reference(tmp_path):
    doc = spacy.blank("en")("Prices soared and burst")
    gold.set_metaphors(doc, {0: False, 1: True, 3: True})
    write_docs(tmp_path / "gold.spacy", [doc])
    return doc


def test_help_lists_every_command_with_the_users_first(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["spacy-metaphor", "--help"])
    with pytest.raises(SystemExit):
        cli.main()
    names = [name for panel in PANELS.values() for name in panel]
    commands = typer.main.get_command(app).commands
    assert set(names) == {name for name, command in commands.items() if not command.hidden}
    shown = re.sub(r"\x1b\[[\d;]*m", "", capsys.readouterr().out)
    assert re.findall(r"^[│| ] ([a-z][a-z-]+) ", shown, re.MULTILINE) == names


def test_count(reference, tmp_path, capsys):
    count([tmp_path / "gold.spacy"])
    assert "3 labelled tokens, 2 metaphors" in capsys.readouterr().out


def test_spacy_evaluate_needs_no_flag(reference, tmp_path):
    word_list_pipeline({"soared": (0.9,)}, [(["and", "burst"], "VID")]).to_disk(tmp_path / "model")
    scores = evaluate(str(tmp_path / "model"), tmp_path / "gold.spacy")
    assert [scores[f"spans_sc_{name}"] for name in "prf"] == pytest.approx([1, 1 / 2, 2 / 3])


def test_another_pipe_keeps_its_score(reference):
    nlp = word_list_pipeline({"soared": (0.9,)})
    ruler = nlp.add_pipe("span_ruler", first=True, config={"spans_key": "sc"})
    ruler.add_patterns([{"label": "MONEY", "pattern": "Prices"}])
    scores = nlp.evaluate([Example(nlp.make_doc(reference.text), reference)])
    assert scores["spans_metaphor_p"] == 1 and not scores.get("spans_sc_p")
