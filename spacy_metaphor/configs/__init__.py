"""The training configs. Each is an ordinary one for `spacy train`, which fills in the rest."""

from pathlib import Path

from ..errors import InputError

INSTALLED = {path.stem: path for path in sorted(Path(__file__).parent.glob("*.cfg"))}


def find_config(name: str | Path) -> Path:
    """A file of your own, or else the installed config of that name."""
    if Path(name).is_file():
        return Path(name)
    if str(name) not in INSTALLED:
        raise InputError(f"{name} is no file, nor one of the configs: {', '.join(INSTALLED)}.")
    return INSTALLED[str(name)]
