"""Findings in context, for reading in a terminal."""

import shutil
from contextlib import suppress
from functools import partial

from ...figures import join_figures
from ..records import Finding, Record, context, within
from ..wording import counted
from .base import Writer
from .spreadsheet import one_line

_OTHER_WORDS = 8  # How many flagged words outside figures are named.
_LABELS_WIDTH = 27


class TerminalWriter(Writer):
    """Each figurative expression once, unless the user has asked for other lines."""

    def start(self) -> None:
        self.lines = self.layout.lines
        self.coloured = self.file.isatty()
        self.width = min(60, max(20, (shutil.get_terminal_size().columns - 44) // 2))
        has_novelty = self.lines and self.lines.unit == "words"
        self.heading = f"score  {'novelty' if has_novelty else 'kind':<7}  domain"
        self.gap = ""

    def write(self, record: Record) -> None:
        chosen = self.lines.of(record) if self.lines else _figures(record)
        if self.lines and self.lines.wait:
            for found in chosen:
                self.lines.hold(found, partial(self._line, record, found, record["source"]))
            return
        if not chosen and self.lines and self.lines.is_narrowed:
            return
        lines = [self.gap + one_line(record["source"]), *[self.heading] * bool(chosen)]
        lines += (self._line(record, found) for found in chosen)
        outside = (w for w in record["metaphors"] if not within(chosen, w["start"], w["end"]))
        if others := [] if self.lines else list(dict.fromkeys(word["word"] for word in outside)):
            more = ", … (--rows words)" * (len(others) > _OTHER_WORDS)
            lines.append(one_line(f"Also flagged: {', '.join(others[:_OTHER_WORDS])}{more}"))
        self.gap = "\n"
        self._print([*lines, self._totals(record["counts"])])

    def finish(self) -> None:
        if self.lines and self.lines.wait:
            lines = list(self.lines.held())
            self._print(
                [self.heading, *lines, f"{len(lines):,} of {counted(self.lines.total, 'line')}"]
            )

    def _print(self, lines: list[str]) -> None:
        self.file.write("".join(f"{line}\n" for line in lines))

    def _line(self, record: Record, found: Finding, source: str = "") -> str:
        text, start, end, width = record["text"], found["start"], found["end"], self.width
        first, _ = context(text, start, end, width)
        _, last = context(text, start, end, max(0, width + 12 - (end - start)))
        shown = f"[{one_line(text[start:end])}]"
        shown = f"\x1b[1;33m{shown}\x1b[0m" if self.coloured else shown
        score = "" if found["score"] is None else f"{found['score']:.2f}"
        labels = f"{score:>5}  {_kind(found):<7}  {one_line(found['domain']):<10}"
        line = f"{labels} {one_line(text[first:start]):>{width}}{shown}{one_line(text[end:last])}"
        details = one_line("; ".join(filter(None, [*_details(found), source])))
        return f"{line}\n{'':{_LABELS_WIDTH}}{details}" if details else line

    def _totals(self, counts: dict[str, int]) -> str:
        parts = [counted(counts["phrases"], "phrase")] * self.layout.has_phrases
        parts += [counted(counts["idioms"], "idiom")] * self.layout.has_idioms
        words = f"{counted(counts['metaphors'], 'metaphor')} in {counted(counts['words'], 'word')}"
        return f"{' and '.join(parts)}; {words}" if parts else words


class TerminalBesideFilesWriter(TerminalWriter):
    """The files are still wanted when a reader such as `head` has seen enough."""

    def _print(self, lines: list[str]) -> None:
        with suppress(BrokenPipeError):
            super()._print(lines)


def _figures(record: Record) -> list[Finding]:
    """As `doc._.figures`: an idiom and its phrase are one, with what is known of both."""
    phrases, idioms, figures = record["phrases"], record["idioms"], []
    for start, end, i, j in join_figures(
        [(each["start"], each["end"], each["score"] or 0) for each in phrases],
        [(each["start"], each["end"]) for each in idioms],
    ):
        idiom, phrase = {} if j is None else idioms[j], {} if i is None else phrases[i]
        score = max(idiom.get("score") or 0, phrase.get("score") or 0) or None
        figures.append(idiom | phrase | {"start": start, "end": end, "score": score})
    return figures


def _kind(found: Finding) -> str:
    if "word" in found:
        return "" if found["novelty"] is None else f"{found['novelty']:+7.2f}"
    return "idiom" if "form" in found else "simile" if found["kind"] == "SIMILE" else "phrase"


def _details(found: Finding) -> list[str]:
    def sure(name: str) -> str:
        confidence = None if "checked" in found else found.get(f"{name}_confidence")
        return found[name] + ("" if confidence is None else f" ({confidence:.0%})")

    details = []
    if "form" in found:
        register = found["register"] and f" ({found['register']})"
        details.append(f"= {found['form']}{register}{found['meaning'] and ': '}{found['meaning']}")
    if found.get("target"):
        details.append(f"said of: {sure('target')}")
    if found.get("target_domain"):
        details.append(
            " is ".join(sure(name) for name in ("target_domain", "domain") if found[name])
        )
    if found.get("vividness"):
        details.append(f"vividness {found['vividness']:.1f}")
    if found.get("topic", found.get("target")) != found.get("target"):
        details.append(f"topic: {found['topic']}")
    return details + ["checked"] * ("checked" in found)
