"""Which files of a folder are read."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from .documents import SUFFIXES, source_name

# Marks of this package's results. Only a file with every mark of one kind is taken for ours.
_OWN_COLUMNS = (
    {"source", "left", "right", "start", "end", "context_start", "context_end"},
    {"source", "content_metaphors", "density", "duplicate_of", "content_words_only"},
    {"count", "rate_low", "rate_high", "log_likelihood", "content_words_only"},
)
_SAMPLE_SHEET = {"item", "left", "word", "right", "label"}
_OWN_JSON_LINES = re.compile(r'\{"source": ".*?", "model": .*?"columns": \{.*?}, "duplicate_of": ')
_OWN_REPORT = ("<title>Metaphor report</title>", "Content-Security-Policy")
_KEY_SUFFIX = ".key.json"


class Listing:
    """Lists each file once, and remembers those that it passed over."""

    def __init__(self) -> None:
        self.seen: set[Path] = set()
        self.errors: list[str] = []
        self.other_formats: list[str] = []
        self.own_results: list[str] = []

    def files(self, given: Path) -> Iterator[Path]:
        for path in self._walk(given) if os.path.isdir(given) else [given]:  # noqa: PTH112
            if (real := real_path(path)) not in self.seen:
                self.seen.add(real)
                yield path

    def _walk(self, folder: Path) -> Iterator[Path]:
        pending = self._entries(folder)
        while pending:
            path = pending.pop()
            try:
                if path.is_dir() and not path.is_symlink():
                    pending += [] if _holds_a_pages_parts(path) else self._entries(path)
                # A pipe that nobody asked for would wait for ever.
                elif path.suffix.lower() not in SUFFIXES or path.is_fifo():
                    self.other_formats.append(source_name(path))
                elif is_own_result(path):
                    self.own_results.append(source_name(path))
                else:
                    yield path
            except OSError as error:
                self.errors.append(f"{source_name(path)}: {error.strerror}")

    def _entries(self, folder: Path) -> list[Path]:
        """In reverse order of name, without hidden files and Office's lock files."""
        try:
            entries = sorted(folder.iterdir(), reverse=True)
        except OSError as error:
            self.errors.append(f"{source_name(folder)}: {error.strerror}")
            return []
        return [path for path in entries if not path.name.startswith((".", "~$"))]


def real_path(path: Path) -> Path:
    """`Path.resolve` raises on a loop of links."""
    return Path(os.path.realpath(path))


def _holds_a_pages_parts(folder: Path) -> bool:
    """A browser saves a page's frames and scripts beside it, in NAME_files."""
    name = folder.name.removesuffix("_files")
    pages = (folder.with_name(name + suffix) for suffix in (".html", ".htm"))
    return name != folder.name and any(page.is_file() for page in pages)


def is_own_result(path: Path) -> bool:
    """Whether this package wrote the file. Read again, its texts would count twice."""
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".jsonl", ".html", ".json"):
        return False
    with path.open("rb") as file:
        start = file.read(20_000).decode("utf-8-sig", errors="replace")
    if suffix == ".html":
        return all(mark in start for mark in _OWN_REPORT)
    if suffix == ".jsonl":
        return bool(_OWN_JSON_LINES.match(start))
    if suffix == ".json":
        return path.name.endswith(_KEY_SUFFIX) and '"groups": {' in start
    header = set(re.findall(r"[^,;\t\"\r]+", start.partition("\n")[0]))
    if header >= _SAMPLE_SHEET and path.with_suffix(_KEY_SUFFIX).is_file():
        return True
    return "text" not in header and any(header >= columns for columns in _OWN_COLUMNS)
