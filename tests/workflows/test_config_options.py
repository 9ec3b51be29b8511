"""Configs by name, with overrides."""

from pathlib import Path

import pytest
from spacy.util import load_config

from spacy_metaphor.cli.config import config, set_aside
from spacy_metaphor.cli.training_options import read_config
from spacy_metaphor.configs import INSTALLED
from spacy_metaphor.errors import InputError


def test_a_name_gives_the_installed_config_with_only_the_changes_asked_for():
    changed = read_config("student", ["--training.max_steps", "5000"], "mine").interpolate()
    assert changed["training"]["optimizer"]["learn_rate"]["total_steps"] == 5000
    written = load_config(INSTALLED["student"], {"vars.encoder": "mine"}, interpolate=True)
    assert changed["components"]["tok2vec"]["model"]["name"] == "mine"
    assert changed["corpora"]["train"] == written["corpora"]["train"]


@pytest.mark.parametrize(
    ("name", "overrides", "message"),
    [
        ("bert", ["--epoch", "3"], "--epoch is no option"),
        ("bert", ["--vars.mwes", "false"], r"has no vars\.mwes\. It has vars\.encoder"),
        ("gcn", [], "no file, nor one of the configs: .*mwe-gcn"),
    ],
)
def test_mistakes_are_named(name, overrides, message):
    with pytest.raises(InputError, match=message):
        read_config(name, overrides)


def test_a_copy_can_be_edited_and_is_never_overwritten(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    config("bert")
    copy = Path("bert.cfg")
    copy.write_text(copy.read_text().replace("google-bert/bert-base-uncased", "mine"))
    with pytest.raises(InputError, match="already exists"):
        config("bert")
    assert read_config("bert.cfg", [])["vars"]["encoder"] == "mine"


def test_every_earlier_run_is_kept(tmp_path):
    for run in ("first", "second", "third"):
        set_aside(tmp_path / "run")
        (tmp_path / "run").mkdir()
        (tmp_path / "run/model").write_text(run)
    kept = {path.parent.name: path.read_text() for path in tmp_path.glob("*/model")}
    assert kept == {"run-earlier-1": "first", "run-earlier-2": "second", "run": "third"}
