"""From a user's table to a MisNet, by the commands that docs/tables.md gives."""

import csv
import re
import shlex
from pathlib import Path

import pytest
import spacy
from typer.testing import CliRunner

import spacy_metaphor
from spacy_metaphor.cli import evaluate, export, lexicon, train  # noqa: F401
from spacy_metaphor.cli.app import app
from spacy_metaphor.errors import InputError
from spacy_metaphor.lexicons import wordnet

from ..lexicons.test_usages import Reader

REPOSITORY = Path(__file__).parents[2]
PAIRS = [
    ("Rumours flooded the town", "Water flooded the cellar"),
    ("Debt swallowed his wages", "She swallowed the pill"),
    ("Prices soared last year", "Eagles soared above us"),
    ("Doubt gnawed at her", "Mice gnawed the rope"),
    ("Scandal sank his career", "Storms sank the ship"),
    ("Critics butchered the play", "Farmers butchered the pig"),
    ("Anger boiled inside him", "Mother boiled the eggs"),
]
UNSEEN = [("Banks hoisted their rates", "Sailors hoisted the flag")]


def write_table(path, pairs):
    rows = [f"{pair[0]}.,1,1\n{pair[1]}.,1,0\n" for pair in pairs]
    path.write_text("sentence,word_index,label\n" + "".join(rows))


def run(command):
    return CliRunner().invoke(app, shlex.split(command)[1:], catch_exceptions=False).output


def test_four_commands_give_a_misnet_its_scores_and_predictions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_table(tmp_path / "train.csv", PAIRS)
    write_table(tmp_path / "test.csv", UNSEEN)
    # A new machine has no WordNet.
    monkeypatch.setattr(wordnet, "wordnet_reader", Reader)
    monkeypatch.setattr(wordnet, "basic_sense", lambda *_: None)

    page = (REPOSITORY / "docs/tables.md").read_text("utf-8")
    commands = re.search(r"## A MisNet.*?```sh\n(.*?)```", page, re.DOTALL)[1].splitlines()
    _, trained, _, scored = map(run, commands)
    assert re.search(r"^trained +\d", trained, re.MULTILINE)
    assert "test.csv" in scored

    with Path("items.csv").open(encoding="utf-8-sig", newline="") as file:
        metaphor, literal = csv.DictReader(file)
    assert (metaphor["sentence"], metaphor["gold"]) == ("Banks hoisted their rates.", "1")
    assert float(metaphor["score"]) > float(literal["score"])

    nlp = spacy.load("my-fast-misnet")
    shares = spacy_metaphor.explain(nlp(metaphor["sentence"])[1]).shares
    assert shares.mip and shares.spv and "hoist" in shares.basic_usage


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--epoch 3", "--epoch is no option"),
        ("--config bert --system.seed=3", "sets system.seed itself"),
        ("--encoder bundled", "unless it is given a --config"),
        ("--model mine --config bert", "--model or --config"),
        ("--config mwe", "needs a metaphor_detector"),
    ],
)
def test_options_that_do_not_go_together(tmp_path, options, message):
    write_table(tmp_path / "train.csv", PAIRS)
    with pytest.raises(InputError, match=message):
        run(f"spacy-metaphor train {tmp_path}/train.csv -o {tmp_path}/out {options}")
