"""A pipeline's folder holds each bundle once, however many pipes read with it."""

from pathlib import Path

from ..drafts import draft_of
from ..errors import DamagedWeightsError
from ..runtime.reader import BundleReader

_SHARED_FOLDER = "metaphor-bundles"
# In a pipe's folder: the bundle's path from there.
_POINTER = "bundle.txt"


def save_bundle(reader: BundleReader, folder: Path) -> None:
    """`nlp.to_disk` writes config.cfg before its pipes. A pipe saved alone keeps its own bundle."""
    home = Path("..", _SHARED_FOLDER) if (folder.parent / "config.cfg").is_file() else Path()
    file = home / f"{reader.bundle.checksum}.zip"
    (folder / home).mkdir(exist_ok=True)
    with draft_of(folder / file) as draft:
        draft.write_bytes(reader.to_bytes())
    (folder / _POINTER).write_text(file.as_posix())

    # What an earlier save to this folder left.
    (folder / "model").unlink(missing_ok=True)
    used = {Path(each.read_text()).name for each in folder.parent.glob(f"*/{_POINTER}")}
    for old in (folder / home).glob(f"{'[0-9a-f]' * 16}.zip"):
        if old.name not in used:
            old.unlink()


def load_saved_bundle(reader: BundleReader, folder: Path) -> None:
    file = folder / (folder / _POINTER).read_text(errors="replace")
    if not file.is_file():
        raise DamagedWeightsError(f"{file} is missing")
    reader.from_bytes(file.read_bytes())
