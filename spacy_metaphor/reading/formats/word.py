"""Word documents."""

import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree
from zipfile import ZipFile

from ..opening import parsing

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_NOT_IN_THE_BODY = {f"{_W}{tag}" for tag in ("txbxContent", "del", "moveFrom", "rt")}
_MARKS = {
    f"{_W}{tag}": mark
    for tag, mark in {
        "br": "\n",
        "cr": "\n",
        "tab": "\t",
        "ptab": "\t",
        "noBreakHyphen": "-",
    }.items()
}


def read_word(path: Path) -> str:
    """The body and its tables, with tracked changes accepted and a blank line after paragraphs."""
    with path.open("rb") as file, parsing("Word document"), ZipFile(file) as archive:
        (main,) = _related(archive, "", "officeDocument")
        styles = (_part(archive, name) for name in _related(archive, main, "styles"))
        hidden_styles = set().union(*map(_hidden_styles, styles))
        (body,) = _part(archive, main).findall(f"{_W}body")
        paragraphs = (
            "".join(_shown_text(paragraph, hidden_styles)) for paragraph in _find(body, f"{_W}p")
        )
        return "\n\n".join(filter(str.strip, paragraphs))


def _related(archive: ZipFile, part: str, kind: str) -> list[str]:
    """The names of the parts of one kind that `part` links to. "" is the whole file."""
    folder, name = posixpath.split(part)
    links = posixpath.join(folder, "_rels", f"{name}.rels")
    return [
        posixpath.normpath(posixpath.join("/", folder, link.get("Target"))).lstrip("/")
        for link in (_part(archive, links) if links in archive.namelist() else ())
        if link.get("Type").endswith(f"/{kind}")
    ]


def _part(archive: ZipFile, name: str) -> Any:
    """Strict Open XML differs from the usual kind only in its namespace."""
    return ElementTree.fromstring(archive.read(name).replace(_STRICT, _W[1:-1].encode()))


def _find(parent: Any, tag: str) -> Iterator[Any]:
    for child in parent:
        if child.tag == tag:
            yield child
        elif child.tag not in _NOT_IN_THE_BODY:
            yield from _find(child, tag)


def _shown_text(paragraph: Any, hidden_styles: set[str]) -> Iterator[str]:
    all_hidden = _value(paragraph, "pPr", "pStyle") in hidden_styles
    for run in _find(paragraph, f"{_W}r"):
        hidden = _is_hidden(run)
        if hidden is None:
            hidden = all_hidden or _value(run, "rPr", "rStyle") in hidden_styles
        for part in () if hidden else run:
            if part.tag == f"{_W}t":
                yield part.text or ""
            else:
                yield "\n\n" if part.get(f"{_W}type") == "page" else _MARKS.get(part.tag, "")


def _hidden_styles(styles: Any) -> set[str]:
    by_name = {style.get(f"{_W}styleId"): style for style in styles.iter(f"{_W}style")}

    def hides(name: str | None) -> bool:
        for _ in by_name:  # Bounded, as styles may be based on each other in a ring.
            if name not in by_name:
                break
            if (hidden := _is_hidden(by_name[name])) is not None:
                return hidden
            name = _value(by_name[name], "basedOn")
        return False

    return set(filter(hides, by_name))


def _is_hidden(element: Any) -> bool | None:
    """None if the run or style doesn't say."""
    setting = _value(element, "rPr", "vanish")
    return None if setting is None else setting not in ("0", "false", "off")


def _value(element: Any, *tags: str) -> str | None:
    found = element.find("/".join(_W + tag for tag in tags))
    return None if found is None else found.get(f"{_W}val", "")
