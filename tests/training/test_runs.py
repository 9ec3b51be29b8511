from pathlib import Path

import pytest
from spacy.util import load_config
from typer.testing import CliRunner

from spacy_metaphor.cli import configure  # noqa: F401
from spacy_metaphor.cli.app import app

CONFIG = Path(__file__).parents[2] / "configs/bert.cfg"


@pytest.mark.parametrize("seeds", [[1, 1], [1, 2, 3]])
def test_a_run_with_other_settings_keeps_the_earlier_models(tmp_path, seeds):
    for seed in seeds:
        command = ["configure", str(CONFIG), str(tmp_path / "config.cfg"), f"--system.seed={seed}"]
        CliRunner().invoke(app, command, catch_exceptions=False)
        (tmp_path / "model").mkdir(exist_ok=True)
        (tmp_path / "model/meta.json").write_text(str(seed))
    kept = [*sorted(tmp_path.glob("earlier-*")), tmp_path]
    models = [int((folder / "model/meta.json").read_text()) for folder in kept]
    configs = [load_config(folder / "config.cfg")["system"]["seed"] for folder in kept]
    assert models == configs == sorted(set(seeds))
