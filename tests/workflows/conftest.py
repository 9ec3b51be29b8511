import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import srsly
from weasel.cli import run as weasel

from ..corpora.sample_assets import IDIOM_USES, MWES, PASSAGES, write_assets, write_rows

REPOSITORY = Path(__file__).parents[2]
TEXT = "Rumours flooded the town. They called the fair off.\n\nThe board killed the plan."
MEANING = {"domain": "MOTION", "target": [0, 6], "target_domain": "ECONOMY", "vividness": 1}
WITH_MEANINGS = [row | {"meanings": [MEANING] * len(row["phrases"])} for row in PASSAGES]
WITH_MEANINGS.append(WITH_MEANINGS[0] | {"text": "Shares soared like a kite.", "split": "test"})


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A copy of the real project, with small files in place of the corpora."""
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(REPOSITORY / "project.yml", folder)
    shutil.copytree(REPOSITORY / "spacy_metaphor/configs", folder / "spacy_metaphor/configs")
    write_assets(folder / "assets")
    # Each of the project's own label files, since the recipe for the bundled model names them.
    for real in (REPOSITORY / "assets").glob("*/*.jsonl.xz"):
        if real.parent.name in ("written", "standoff", "labelled"):
            name = real.name.removesuffix(".jsonl.xz")
            rows = IDIOM_USES if "idioms" in name else MWES if name == "mwes" else WITH_MEANINGS
            write_rows(folder / real.relative_to(REPOSITORY), rows)
    (folder / "assets/texts").mkdir()
    (folder / "assets/texts/town.txt").write_text(TEXT)
    return folder


def run_in_process(command, **_):
    """Each new process would spend seconds on importing torch."""
    _, _, module, *arguments = command
    if arguments[0] == "lexicon":  # It needs WordNet, which a new machine lacks.
        sense = {"lemma": "soar", "pos": "VERB", "example": "the hawk soared"}
        return srsly.write_jsonl(arguments[arguments.index("-o") + 1], [sense])
    if arguments[0] == "calibrate":  # So tiny a model ranks only the words that it has seen.
        arguments = [re.sub(r"(corpus/vua.*)/dev", r"\1/train", each) for each in arguments]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "argv", [module, *arguments])
        try:
            runpy.run_module(module, run_name="__main__")
        except SystemExit as stop:
            if stop.code:
                raise subprocess.CalledProcessError(1, command) from stop


@pytest.fixture(scope="session")
def trial_vars(tiny_encoder):
    return {
        "run": "trial",
        "overrides": f" --vars.encoder {tiny_encoder} --training.max_steps 8"
        " --training.optimizer.learn_rate.peak_rate 0.0005",
        "checksums": "no-verify",
        "wordnet": "no-wordnet",
        "examples": "",
        "folds": 3,
        "epochs": 1,
    }


@pytest.fixture(scope="session")
def run_workflow(project, trial_vars):
    """Steps that another test has run are skipped, as they would be for a user."""

    def run(name, **variables):
        overrides = {f"vars.{key}": value for key, value in (trial_vars | variables).items()}
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(weasel, "run_command", run_in_process)
            weasel.project_run(project, name, overrides=overrides)

    return run
