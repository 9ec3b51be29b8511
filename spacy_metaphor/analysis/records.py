"""Findings as plain data: what `.jsonl` output holds, so that a later question costs no scoring."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson

from ..errors import InputError

if TYPE_CHECKING:  # Reading a saved file must not wait for spaCy's import.
    from .passages import Finding, Passage
    from .topics import Topic

Record = dict[str, Any]
LISTS = ("metaphors", "phrases", "idioms", "mwes", "sentences")
_KEYS = {"source", "settings", "columns", "text", "lemmas", "counts", *LISTS}


def rounded(value: float | None) -> float | None:
    """Down, so that a saved score passes a threshold only if the score itself does."""
    if value is None:
        return None
    near = round(value, 4)
    return near if near <= value else round(near - 0.0001, 4)


def findings(passage: Passage) -> Record:
    """A passage's share of its document's record: each of `LISTS`, and the lemmas' counts."""

    def entry(found: Finding, **fields: Any) -> Record:
        fields = {"start": found.start, "end": found.end, **fields}
        fields["domain"], fields["score"] = found.domain, rounded(found.score)
        if found.topic:
            fields["topic"] = found.topic
        if passage.is_parsed and "kind" not in fields:  # A phrase goes by its words.
            fields["linked"] = passage.linked(found)
        return fields

    return {
        "metaphors": [
            entry(
                word,
                word=word.text,
                lemma=word.lemma,
                word_class=word.word_class,
                content_word=word.is_content,
                novelty=rounded(word.novelty),
            )
            for word in passage.metaphors
        ],
        "phrases": [
            entry(phrase, text=phrase.text, kind=phrase.kind, novelty=rounded(phrase.novelty))
            for phrase in passage.phrases
        ],
        "idioms": [
            entry(idiom, ranges=idiom.ranges, text=idiom.text, form=idiom.form)
            for idiom in passage.idioms
        ],
        "mwes": [
            {
                "text": mwe.text,
                "category": mwe.category,
                "score": rounded(mwe.score),
                "ranges": passage.mwe_ranges(mwe),
            }
            for mwe in passage.mwes
        ],
        "sentences": passage.sentences,
        "lemmas": Counter(passage.words.lemmas),
    }


def keep_about(record: Record, topic: Topic) -> Record:
    """A saved document as `annotate --about` would have written it."""
    items = [*record["metaphors"], *record["idioms"]]
    places = [(item["start"], item["end"], item.get("linked", ())) for item in items]
    topics = iter(topic.find(record["text"], record["sentences"], places))
    metaphors, idioms = (
        [item | {"topic": word} for item in record[name] if (word := next(topics))]
        for name in ("metaphors", "idioms")
    )
    return keep_metaphors(record | {"idioms": idioms}, metaphors)


def keep_metaphors(record: Record, metaphors: list[Record]) -> Record:
    """A saved document in which only these of its metaphors are still flagged."""
    phrases = [
        _narrow_phrase(phrase, words)
        for phrase in record["phrases"]
        if (words := words_in(metaphors, phrase["start"], phrase["end"]))
    ]
    idioms = [_narrow_idiom(idiom, metaphors) for idiom in record["idioms"]]
    counts = record["counts"] | {
        "metaphors": len(metaphors),
        "content_metaphors": sum(word["content_word"] for word in metaphors),
        "phrases": len(phrases),
        "similes": sum(phrase["kind"] == "SIMILE" for phrase in phrases),
        "idioms": len(idioms),
    }
    return record | {"metaphors": metaphors, "phrases": phrases, "idioms": idioms, "counts": counts}


def words_in(words: list[Record], start: int, end: int) -> list[Record]:
    first = bisect_right(words, start, key=itemgetter("end"))
    return words[first : bisect_left(words, end, key=itemgetter("start"))]


def _narrow_phrase(phrase: Record, words: list[Record]) -> Record:
    novelty = max((word["novelty"] for word in words if word["novelty"] is not None), default=None)
    topic = {"topic": words[0]["topic"]} if "topic" in words[0] else {}
    return phrase | topic | {"novelty": novelty}


def _narrow_idiom(idiom: Record, metaphors: list[Record]) -> Record:
    words = [word for at in idiom["ranges"] for word in words_in(metaphors, *at) if word["domain"]]
    return idiom | {"domain": max(words, key=itemgetter("score"))["domain"] if words else ""}


def is_saved(path: Path) -> bool:
    """Whether `annotate` wrote this .jsonl file, or this folder of shards."""
    shards = _shards(path)
    if path.suffix.lower() != ".jsonl" or not shards or not shards[0].is_file():
        return False
    try:
        _, first = next(_lines(shards[0]), (0, {}))
    except InputError:
        return False
    return {"source", "model", "text", "metaphors", "counts"} <= first.keys()


def read_records(path: Path) -> Iterator[Record]:
    """Each document of a saved .jsonl file, or of a folder of shards."""
    for shard in _shards(path):
        for number, record in _lines(shard):
            if missing := _KEYS - record.keys():
                raise InputError(
                    f"{shard}, line {number} lacks {', '.join(sorted(missing))}, as a file from an "
                    "earlier release does. Annotate its texts again."
                )
            yield record


def _shards(path: Path) -> list[Path]:
    return sorted(path.glob("part-*.jsonl")) if path.is_dir() else [path]


def _lines(path: Path) -> Iterator[tuple[int, Record]]:
    with path.open("rb") as file:
        for number, line in enumerate(file, start=1):
            if line.isspace():
                continue
            try:
                record = orjson.loads(line.removeprefix(BOM_UTF8))
            except ValueError:
                record = None
            if not isinstance(record, dict):
                raise InputError(f"{path}, line {number} is damaged or cut short.")
            yield number, record
