"""A page's `python` and `bash` blocks run, in order, beside a copy of examples/.

`sh` blocks need corpora, a network, a cluster or hours. Their commands are only checked to exist.
"""

import importlib
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import srsly
import typer

from spacy_metaphor import cli

REPOSITORY = Path(__file__).parents[1]
PAGES = [REPOSITORY / "README.md", *sorted(REPOSITORY.glob("docs/*.md"))]
SCORE = re.compile(r"\d\.\d+")

pytestmark = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    return re.findall(r"^```(\w+)\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def assert_shown(shown, printed):
    """Scores can differ a little between processors."""
    pattern = r"(\d\.\d+)".join(map(re.escape, SCORE.split(shown)))
    found = re.search(pattern, printed)
    assert found, printed
    scores = [float(score) for score in SCORE.findall(shown)]
    assert [float(score) for score in found.groups()] == pytest.approx(scores, abs=0.05)


def test_snippets_run_and_print_what_is_shown(page, tmp_path, monkeypatch, capfd):
    shutil.copytree(REPOSITORY / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {}
    for language, code in blocks(page):
        if language == "python":
            exec(code, names)
        elif language == "bash":
            subprocess.run(["bash", "-e", "-c", code], check=True)
        elif language == "output":
            assert_shown(code, capfd.readouterr().out)


def test_other_commands_exist(page):
    for module in pkgutil.iter_modules(cli.__path__, "spacy_metaphor.cli."):
        importlib.import_module(module.name)
    commands = typer.main.get_command(cli.app).commands
    project = srsly.read_yaml(REPOSITORY / "project.yml")
    steps = {*project["workflows"], *(command["name"] for command in project["commands"])}
    text = "".join(code for language, code in blocks(page) if language == "sh").replace("\\\n", "")
    for name, rest in re.findall(r"spacy-metaphor ([\w-]+)(.*)", text):
        options = {option for parameter in commands[name].params for option in parameter.opts}
        assert set(re.findall(r" (--[a-z-]+)(?= |$)", rest)) <= options
    for name, rest in re.findall(r"project run (\S+)(.*)", text):
        # Quoted overrides are the config's.
        variables = re.findall(r"--vars\.(\w+)", re.sub(r'".*?"', "", rest))
        assert name in steps and set(variables) <= set(project["vars"])


def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
