"""Subtitles and meeting transcripts: SRT and WebVTT."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from ...errors import InputError

_TIMING = re.compile(r"^[ \t]*\d+:\d[\d:.,]* *--+>.*", re.MULTILINE)
_CUE_NUMBER = re.compile(r"\n[ \t]*\d+\s*\Z")
_VTT_REMARK = re.compile(r"\n\n(NOTE|STYLE|REGION)( .*)?$(\n.+)*", re.MULTILINE)
# It stands right above a timing. After an empty cue, only a single word is taken for one.
_CUE_NAME = re.compile(r"((?<=\S)\n\n.+|\A\n\n\S+)\n\Z")
_VOICE = re.compile(r"<v(?:\.[\w.-]+)? ([^<>]+)>")
# Only the formats' own tags: "x < 3 and y > 2" is speech.
_STYLING = re.compile(
    r"<rt>[^<]*|</?([ibusc]|rt|ruby)(\.[\w.-]+)?>|</?(v|lang|font|span)\b[^<>]*>|<\d+:[\d:.]+>"
    r"|\{\\[^{}]*}|\{/?[ibu]}",
    re.IGNORECASE,
)
_LINE_BREAK = re.compile(r"<br ?/?>|\\N")
_SOUND = re.compile(r"\[[^][]*]|[♪♫]")
_BRACKETS = re.compile(r"\([^()]*\)")
_SOUND_WORDS = re.compile(r"\((\w+ )?(\w+(ing|s)|inaudible|laughter|applause|music)( \w+)?\)", re.I)
_ASIDE = re.compile(r"\b(I|[Ww]e|[Yy]ou)\b|[.!?]\)")
_NEW_TURN = re.compile(r">>+ *|[-–] *(?=[^\d-])")
_LABEL = re.compile(r"([^\W\d][^:!?]{0,50}):(?: +|$)")
_ROLE = re.compile(
    r"(\w+ )?(MAN|WOMAN|BOY|GIRL|NARRATOR|ANNOUNCER|REPORTER|HOST|SPEAKER|VOICE|PRESIDENT)\b.*"
    r"|(MRS?|MS|DR)\b.*|ALL|BOTH"
)
# A label with one of these is speech: "HERE IS THE TRUTH:", "Remember:".
_SPOKEN = """
    an the i we you he she it they this that here here's there what my our your his her their is are
    was were be has have said says and but so or at to in for with like not no yes now again
    remember listen look imagine note warning breaking news fact truth problem question answer
    lesson rule step first second third finally example
"""
_SPOKEN_WORDS = frozenset(_SPOKEN.split())
_LONGEST_NAME, _LONGEST_ROLL = 4, 100  # In words.


class _CueLine(NamedTuple):
    text: str
    label: str | None  # What stands before a colon: perhaps a speaker.
    voice: str | None
    starts_cue: bool
    starts_turn: bool


def subtitle_text(source: str) -> str:
    """What is said. Sentences run across cues, and each speaker's turn is a paragraph."""
    lines = list(_lines(_cues(source)))
    speakers = _speakers(lines)
    turns: list[list[str]] = []
    previous = None
    for line in lines:
        text, speaker = line.text, line.voice or previous
        if line.label in speakers:
            text, speaker = text.partition(":")[2].strip(), line.label
        if not turns or line.starts_turn or speaker != previous:
            turns.append([])
        turns[-1] += text.split()
        previous = speaker
    return "\n\n".join(" ".join(turn) for turn in turns if turn)


def _cues(source: str) -> list[str]:
    """All that stands between two timings, but for the next cue's number or name, is text."""
    lines = "\n".join(line.strip() for line in source.replace("\xa0", " ").split("\n"))
    head, *cues = _TIMING.split(re.sub(r"\n{3,}", "\n\n", f"\n{lines}"))
    is_vtt = head.lstrip().startswith("WEBVTT")
    if not cues and head.strip() and not is_vtt:
        raise InputError("it is not a readable subtitle file: it has no cue with a timing.")
    if is_vtt:
        cues = [_VTT_REMARK.sub("", cue) for cue in cues]
        cues[:-1] = (_CUE_NAME.sub("", cue) for cue in cues[:-1])
    elif _CUE_NUMBER.search(head):
        cues[:-1] = (_CUE_NUMBER.sub("", cue) for cue in cues[:-1])
    return cues


def _lines(cues: list[str]) -> Iterator[_CueLine]:
    shown = [html.unescape(_STYLING.sub("", _LINE_BREAK.sub("\n", cue))).strip() for cue in cues]
    for cue, text in zip(cues, _unrolled(shown), strict=True):
        voice = match[1] if (match := _VOICE.search(cue)) else None
        spoken = _BRACKETS.sub(_unless_a_sound, _SOUND.sub("", text))
        for i, line in enumerate(filter(None, map(str.strip, spoken.split("\n")))):
            turn = _NEW_TURN.match(line)
            line = line[turn.end() :] if turn else line
            label = _LABEL.match(line)
            yield _CueLine(line, label[1].strip() if label else None, voice, i == 0, bool(turn))


def _unless_a_sound(brackets: re.Match[str]) -> str:
    """Nobody says "(sighs)" or "MAN (on radio):", but "the plan (as we feared) sank" is said."""
    text, (start, end) = brackets.string, brackets.span()
    before = text[max(0, start - 5) : start].rstrip()
    stands_apart = not before or before[-1] in ".!?:->–)" or text[end : end + 1] == ":"
    is_sound = stands_apart or brackets[0].isupper() or _SOUND_WORDS.fullmatch(brackets[0])
    return "" if is_sound and not _ASIDE.search(brackets[0]) else brackets[0]


def _unrolled(cues: list[str]) -> Iterator[str]:
    """Live captions roll: a cue begins with the end of the one before, and adds a line or word."""
    places = [i for i, cue in enumerate(cues) if cue]
    repeated = {b: _overlap(cues[a], cues[b]) for a, b in pairwise(places)}
    growing = {i for i, count in repeated.items() if 0 < count < len(cues[i].split())}
    all_roll = 3 * sum(map(bool, repeated.values())) > len(places)
    all_roll = all_roll and any(repeated[i] > 1 for i in growing)
    rolling: set[int] = set()
    for _, group in groupby(repeated, key=lambda i: bool(repeated[i])):
        run = set(group)
        if all_roll or len(run & growing) > 1:  # Elsewhere, people do repeat themselves.
            rolling |= run
    for i, cue in enumerate(cues):
        yield re.sub(r"\S+", "", cue, count=repeated[i]) if i in rolling and repeated[i] else cue


def _overlap(before: str, cue: str) -> int:
    """How many words of `cue` repeat the last whole lines of `before`, or its last few words."""
    lines = [line.split() for line in before.split("\n")]
    old = [(word, i == 0) for line in lines for i, word in enumerate(line)][-_LONGEST_ROLL:]
    words, new = [word.strip(".,?!") for word, _ in old], [w.strip(".,?!") for w in cue.split()]
    for count in range(min(len(old), len(new)), 0, -1):
        if (old[-count][1] or count > 2) and words[-count:] == new[:count]:
            return count
    return 0


def _speakers(lines: list[_CueLine]) -> set[str]:
    """The labels that are speakers' names, and not speech such as "Remember: ..."."""
    labelled = [(line.label, line) for line in lines if line.label and not line.voice]
    counts = Counter(label for label, _ in labelled)
    opening = {label for label, line in labelled if line.starts_cue or line.starts_turn}
    names = set(filter(_is_a_name, counts))
    starts = [line.label for line in lines if line.starts_cue]
    if 2 * starts.count(None) < len(starts):  # A meeting, with a name on most cues.
        return {label for label in opening if label in names or counts[label] > 1}
    # Where all is in capitals, they mark nothing.
    capitals_tell = 2 * sum(line.text.isupper() for line in lines) <= len(lines)
    sure = {
        label
        for label, line in labelled
        if label in names and label[0].isupper()
        if counts[label] > 1
        or line.starts_turn
        or _ROLE.fullmatch(label.upper())
        or (label.isupper() and capitals_tell)
    }
    return sure | {label for label in names & opening if sure and label[0].isupper()}


def _is_a_name(label: str) -> bool:
    words = label.removeprefix("THE ").removeprefix("The ").split()
    is_titled = all(not word[0].islower() or len(word) <= 3 for word in words) or label.islower()
    is_spoken = not _SPOKEN_WORDS.isdisjoint(word.lower() for word in words)
    return len(words) <= _LONGEST_NAME and is_titled and not is_spoken
