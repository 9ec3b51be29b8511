"""The user's verdicts, laid over the model's. A row that leaves any doubt is refused by name."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path

from ...errors import InputError
from ...lexicons.lemmas import lemma_of
from ...reading.documents import Document
from ...words.function_words import FUNCTION_WORDS
from ..records import NO_MEANING, UNITS, Finding, Range, Record, with_findings, within
from ..sheets import Line, are_alike, locate, locate_target, read_sheet
from ..wording import counted

_MOST_NAMED = 20
# What she decides. Two sheets must agree on these.
_DECIDED = ("domain", "target_start", "target_domain", "form")


@dataclass
class Verdict:
    place: str
    sheets: set[Path]
    is_kept: bool
    fields: Finding  # Its offsets, and what she says of it.
    spare: Finding  # What its row holds besides, should the model not have found it.


class Corrections:
    def __init__(self, paths: Sequence[Path], documents: Iterable[Document]) -> None:
        # By source and unit: her verdicts, and the ranges that she changed into others.
        self._verdicts: dict[tuple[str, str], dict[Range, Verdict]] = defaultdict(dict)
        self._reworded: dict[tuple[str, str], list[Range]] = defaultdict(list)
        self.notes: list[str] = []
        self._problems: list[str] = []
        lines = self._by_source(paths, documents) if paths else {}
        for document in documents if lines else ():
            for path, line in lines.get(document.source, ()):
                try:
                    self._add(path, line, document)
                except InputError as error:
                    self._problems.append(f"{path}, {error}")
        for (_, unit), verdicts in self._verdicts.items():
            self._problems += _overlaps(verdicts) if unit != "idioms" else ()
        if problems := self._problems:
            more = [f"And {len(problems) - _MOST_NAMED:,} more."] * (len(problems) > _MOST_NAMED)
            heading = "The corrections can't be applied. Mend or delete these rows:"
            raise InputError("\n".join([heading, *problems[:_MOST_NAMED], *more]))

    def _by_source(
        self, paths: Sequence[Path], documents: Iterable[Document]
    ) -> dict[str, list[tuple[Path, Line]]]:
        sources, found = _Sources(document.source for document in documents), defaultdict(list)
        for path in paths:
            lines, strays = [line for line in read_sheet(path) if line.label is not None], []
            for line in lines:
                fitting = sources.named(line.source)
                if len(fitting) == 1:
                    found[fitting[0]].append((path, line))
                elif fitting:
                    either = " or ".join(fitting[:2])
                    self._problems.append(f"{path}, {line.place}: its source could be {either}.")
                else:
                    strays.append(line)
            if not lines:
                raise InputError(
                    f"{path}: no row has a label. Give 1 to keep it, or 0 to reject it."
                )
            if strays:
                rows = "; ".join(
                    f"{line.place}, {line.source or 'no source'}" for line in strays[:5]
                )
                rows += "; …" * (len(strays) > 5)
                note = f"{path} has {counted(len(strays), 'row')} for other documents: {rows}"
                if len(strays) == len(lines):
                    raise InputError(f"{note}. It has none for these.")
                self.notes.append(note)
        return found

    def _add(self, path: Path, line: Line, document: Document) -> None:
        text, at, key = document.text, line.at, (document.source, line.unit)
        if not _fits(line, text):
            raise InputError(
                f'{line.place}: "{line.wording}" no longer fits {document.source}. Its context or '
                "offsets were edited, or the text has changed."
            )
        # A word is never reworded, though a spreadsheet may have made a date of "3-4".
        own = (at.start, at.end) if at and line.unit == "words" else locate(line, text, at)
        if at and own != at[:2]:
            self._reworded[key].append((at.start, at.end))
        fields = {"start": own[0], "end": own[1]} | (_said(line, text, own) if line.label else {})
        spare = _spare(line, text, own) if line.label else {}
        new = Verdict(f"{path}, {line.place}", {path}, bool(line.label), fields, spare)
        old = self._verdicts[key].setdefault(own, new)
        differing = [name for name in _DECIDED if old.fields.get(name, 0) != fields.get(name, 0)]
        differing = [name for name in differing if name in fields and name in old.fields]
        if old.is_kept != new.is_kept or differing:
            what = differing[0].removesuffix("_start") if differing else "label"
            raise InputError(
                f'{line.place} and {old.place} differ on the {what} of "{line.wording}".'
            )
        old.fields, old.sheets = fields | old.fields, old.sheets | {path}

    def apply(self, record: Record) -> Record:
        for unit in ("phrases", "words", "idioms"):  # A verdict on a word outranks its phrase's.
            if verdicts := self._verdicts.get(key := (record["source"], unit)):
                record = _corrected(record, unit, verdicts, self._reworded.get(key, []))
        return record


class _Sources:
    """A sheet may have been made from another folder, so one path need only end as the other."""

    def __init__(self, sources: Iterable[str]) -> None:
        self._known = {source: [source] for source in sources}
        self._by_ending: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._by_path: dict[tuple[str, ...], list[str]] = defaultdict(list)
        self._unindexed = list(self._known)

    def named(self, name: str) -> list[str]:
        if name not in self._known:
            while self._unindexed:
                endings = _endings(source := self._unindexed.pop())
                self._by_path[endings[0]].append(source)
                for ending in endings:
                    self._by_ending[ending].append(source)
            whole, *shorter = _endings(name)
            found = [self._by_ending.get(whole), *map(self._by_path.get, shorter)]
            self._known[name] = next(filter(None, found), [])
        return self._known[name]


def _endings(source: str) -> list[tuple[str, ...]]:
    parts = tuple(part for part in source.replace("\\", "/").split("/") if part.strip(".")) or ("",)
    return [parts[i:] for i in range(len(parts))]


def _fits(line: Line, text: str) -> bool:
    """Whether the text still has, at the row's offsets, what the row shows round it."""
    if not line.at:
        return True
    (start, end, first, last), cells = line.at, line.cells
    if last > len(text):
        return False
    if cells.get("context"):
        return are_alike(cells["context"], text[first:last])
    sides = {"left": text[first:start], "right": text[end:last]}
    if sides.keys() <= cells.keys():
        return all(are_alike(cells[name], side) for name, side in sides.items())
    return are_alike(line.wording, text[start:end])


def _said(line: Line, text: str, at: Range) -> Finding:
    said: Finding = {"domain": line.given("domain"), "checked": True}
    if line.unit == "idioms":
        said |= {name: line.cells.get(name) or None for name in ("form", "meaning", "register")}
    elif line.unit == "phrases":
        said["kind"] = {"simile": "SIMILE", "metaphor": "METAPHOR"}.get(
            line.cells.get("kind", "").lower()
        )
        said["target_domain"] = line.given("target_domain")
        said["vividness"] = line.number("vividness", 1, 3)
    said = {name: value for name, value in said.items() if value is not None}
    if line.unit != "phrases" or (target := line.given("target")) is None:
        return said
    if not target:
        return said | dict.fromkeys(("target", "target_start", "target_end", "target_lemma"))
    if not (found := locate_target(line, text, at)):
        raise InputError(
            f'{line.place}: the target "{target}" is not in the text near "{line.wording}". '
            "Spell it as the text does, or leave it empty and give only its target_domain."
        )
    target = text[slice(*found)]
    lemma = lemma_of(target, "NOUN" if target.lower() not in FUNCTION_WORDS else "").lower()
    return said | {
        "target": target,
        "target_start": found[0],
        "target_end": found[1],
        "target_lemma": lemma,
    }


def _spare(line: Line, text: str, at: Range) -> Finding:
    wording, cells = text[slice(*at)], line.cells
    spare: Finding = {"domain": "", "score": None}
    if line.unit == "phrases":
        return spare | {"text": wording, "kind": "METAPHOR", **NO_MEANING}
    if line.unit == "idioms":
        empty = {"form": wording.lower(), "meaning": "", "register": ""}
        return spare | {"ranges": [list(at)], "text": wording, **empty}
    return spare | {
        "word": wording,
        "lemma": (cells.get("lemma") or lemma_of(wording)).lower(),
        "word_class": cells.get("word_class", ""),
        "content_word": cells.get("content_word") != "0" and wording.lower() not in FUNCTION_WORDS,
        "novelty": None,
    }


def _overlaps(verdicts: dict[Range, Verdict]) -> Iterator[str]:
    """In one sheet she may reject a row and add part of it again. Other overlaps disagree."""
    reaching: list[Verdict] = []
    for (start, _), verdict in sorted(verdicts.items()):
        reaching = [each for each in reaching if each.fields["end"] > start]
        for other in reaching:
            kept = verdict.is_kept + other.is_kept
            if kept == 2 or (kept and verdict.sheets.isdisjoint(other.sheets)):
                yield f"{verdict.place} and {other.place} overlap, and differ on the same words."
        reaching.append(verdict)


def _corrected(
    record: Record, unit: str, verdicts: dict[Range, Verdict], reworded: list[Range]
) -> Record:
    """Each verdict replaces what it overlaps, since another model may have cut it otherwise."""
    found, words = record[UNITS[unit]], record["metaphors"]
    # Idioms have gaps, and may lie in each other's, so each is known by where it starts.
    spans = [{**each, "end": each["start"] + 1} for each in found] if unit == "idioms" else found
    by_start = {each["start"]: each for each in found}
    replaced = {at: within(spans, *at) for at in (*verdicts, *reworded)}
    if unit == "idioms":
        replaced = {at: own[:1] for at, own in replaced.items()}
    gone = {each["start"] for own in replaced.values() for each in own}
    kept, changed = (
        [each for each in found if each["start"] not in gone],
        dict[int, Finding | None](),
    )
    for at, verdict in sorted(verdicts.items(), key=lambda pair: pair[1].is_kept):
        old = by_start[replaced[at][0]["start"]] if replaced[at] else {}
        if verdict.is_kept:
            kept.append(_merged(old, verdict))
        is_renamed = verdict.is_kept and kept[-1]["domain"] != old.get("domain")
        for word in within(words, *at) if unit == "phrases" else ():
            new = word | {"domain": kept[-1]["domain"]} if is_renamed else word
            changed[word["start"]] = new if verdict.is_kept else None
    words = list(filter(None, (changed.get(word["start"], word) for word in words)))
    kept.sort(key=itemgetter("start"))
    return with_findings(record, **{"metaphors": words, UNITS[unit]: kept})


def _merged(old: Finding, verdict: Verdict) -> Finding:
    fields, spare = verdict.fields, verdict.spare
    new = spare | old | fields
    if (old.get("start"), old.get("end")) != (fields["start"], fields["end"]):
        new |= {name: spare[name] for name in ("text", "word", "lemma", "ranges") if name in spare}
    if (
        old.get("target")
        and old["target_start"] == new["target_start"]
        and old["target"] == new["target"]
    ):
        new["target_lemma"] = old["target_lemma"]
    if "kind" in new:  # For `check`, and since the model's confidence was in another answer.
        for name in ("domain", "target", "target_domain"):
            new.setdefault(f"model_{name}", old.get(name))
            if new[name] != old.get(name):
                new[f"{name}_confidence"] = None
    return new
