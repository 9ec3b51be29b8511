"""The corpora's published files: finding, checking and opening them. project.yml has their URLs."""

import csv
import hashlib
import io
import lzma
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError

# Each column's name, and the function that parses its values.
Columns = Mapping[str, Callable[[str], Any]]
CHECKSUMS = {
    "vua18/VUA_seq_formatted_train.csv": "cb761e38325b3cba56f3245c26da1740",
    "vua18/VUA_seq_formatted_val.csv": "93e7a0e19c4a7ea4f814299fd67e3d96",
    "vua18/VUA_seq_formatted_test.csv": "627c5c29b8025ce00ed706157b5755ec",
    "vua-verb/VUA_formatted_train.csv": "11e717094f8e79909f2a4810b7e229fe",
    "vua-verb/VUA_formatted_val.csv": "8a22f5328c196feaa256bfe861bdbef3",
    "vua-verb/VUA_formatted_test.csv": "3bfd485239db756f4664d60aa015d0c5",
    "mohx/MOH-X_formatted_svo_cleaned.csv": "04c0307e689680f38dfd159fba294b7d",
    "trofi/TroFi_formatted_all3737.csv": "d674a97e0a50ba9043dc54d7f3a54966",
    "vuamc/2541.zip": "a5362794aea1e5b128c58008fc377612",
    "parseme/train.cupt": "d49ecce4fe728611b8e683c4862972ca",
    "parseme/test.cupt": "c2aa170ec9736053f016269b6cce6046",
    "novelty/vuamc_novelty.csv": "fe3febea2af61396650cd9463e61f9c0",
    "film-reviews/metaphor_dataset.csv": "bdbfdf3d4897c7efcfb211e683083f1d",
    "jankowiak/jankowiak.jsonl": "3038bef27527f208e0fe5e07175ab2cb",
    "lcc/train.csv": "c2c778999105e4eaa3acd6afaf38411b",
    "vua20/test.tsv": "6f2eb46ee91f8edd07c3d9bb5f13fc50",
}


def read_text(path: Path, errors: str = "strict") -> str:
    try:
        return path.read_text(encoding="utf-8-sig", errors=errors)
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8: {error}") from error


def read_xz_lines(path: Path | str) -> list[tuple[int, bytes]]:
    """The lines that aren't blank, with their numbers."""
    try:
        with lzma.open(path) as lines:
            return [(number, line) for number, line in enumerate(lines, start=1) if line.strip()]
    except (lzma.LZMAError, EOFError) as error:
        raise InputError(f"{path} is not a whole .jsonl.xz file: {error}") from error


def read_rows(path: Path, columns: Columns, errors: str = "strict") -> Iterator[list[Any]]:
    """Yield the named columns of a CSV file."""
    reader = csv.reader(io.StringIO(read_text(path, errors)), skipinitialspace=True)
    rows = (row for row in reader if "".join(row).strip())
    try:
        header = [name.strip().lower() for name in next(rows, [])]
        if missing := [name for name in columns if name not in header]:
            raise InputError(
                f"{path}: the first line must name the columns {', '.join(columns)}, "
                f"with commas between them; it lacks {', '.join(missing)}."
            )
        for row in rows:
            cells = dict(zip(header, row, strict=False))
            place = f"{path}, line {reader.line_num}"
            yield [_parse(cells.get(name, ""), name, columns, place) for name in columns]
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}") from error


def _parse(value: str, name: str, columns: Columns, place: str) -> Any:
    try:
        return columns[name](value)
    except (ValueError, SyntaxError, TypeError) as error:
        raise InputError(f"{place}: {value!r} is not a valid {name}.") from error


def parse_label(value: str | int) -> bool:
    if int(value) not in (0, 1):
        raise ValueError(value)
    return bool(int(value))


@dataclass(frozen=True)
class Assets:
    folder: Path
    verify: bool = True

    def path(self, name: str) -> Path:
        """The file, checked: `spacy project assets` keeps a failed download without failing."""
        path = self.folder / name
        if not path.is_file():
            raise InputError(f"{path} is missing. Fetch it with `spacy project assets`.")
        if self.verify and name in CHECKSUMS:
            found = hashlib.md5(path.read_bytes(), usedforsecurity=False).hexdigest()
            if found != CHECKSUMS[name]:
                raise InputError(
                    f"{path} is not the published file: its md5 is {found}, not {CHECKSUMS[name]}. "
                    "Fetch it again, or pass --no-verify if you changed it on purpose."
                )
        return path
