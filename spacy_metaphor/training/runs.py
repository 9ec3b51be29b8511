"""Keeping an earlier run's models when a run with other settings takes its folder."""

from itertools import count
from pathlib import Path

from spacy.util import load_config
from thinc.api import Config


def set_aside_earlier_run(path: Path, config: Config) -> Path | None:
    """If `config` differs from that at `path`, move that and its models to a new subfolder."""
    models = [each.parent for each in path.parent.glob("model*/meta.json")]
    if not models or not path.is_file() or load_config(path).to_str() == config.to_str():
        return None
    folder = next(f for n in count(1) if not (f := path.parent / f"earlier-{n}").exists())
    folder.mkdir()
    for each in (path, *models):
        each.rename(folder / each.name)
    return folder
