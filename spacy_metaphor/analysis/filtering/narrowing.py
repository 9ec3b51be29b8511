"""Leaving findings out. The report's scripts do the same, and a test holds the two equal."""

from ...errors import InputError
from ..records import Finding, Record, rounded, with_findings, within
from ..settings import Provenance
from .topics import Topic


def narrow(record: Record, wanted: Provenance, topic: Topic | None = None) -> Record:
    """What the user has checked passes any threshold, but not the limits on what she asks for."""
    if topic is None and wanted.topic is not None:
        topic = Topic(wanted.topic)
    least = rounded(wanted.threshold)  # As the scores are.
    words = [word for word in record["metaphors"] if _is_counted(word, least, wanted)]
    phrases, idioms = record["phrases"], record["idioms"]
    if topic and wanted.about is None:
        phrases = list(map(_with_topic, phrases, topic.near(record, phrases)))
        words, idioms = (_said_of(each, topic.near(record, each)) for each in (words, idioms))
    phrases = [kept for phrase in phrases if (kept := _with_words(phrase, words, wanted))]
    if wanted.about is not None or wanted.min_vividness is not None:
        if wanted.min_vividness is not None:
            phrases = [each for each in phrases if (each["vividness"] or 0) >= wanted.min_vividness]
        if topic and wanted.about is not None:
            phrases = _said_of(phrases, topic.about(record, phrases))
        words, idioms = _in_phrases(words, phrases), _in_phrases(idioms, phrases)
    if topic:
        topic.hits += len(words) + len(phrases) + len(idioms)
    return with_findings(record, metaphors=words, phrases=phrases, idioms=idioms)


def _is_counted(word: Finding, threshold: float, wanted: Provenance) -> bool:
    if wanted.min_novelty is not None:
        if word["novelty"] is None and "checked" not in word:
            raise InputError("The saved words have no novelty, so --min-novelty can't be used.")
        if word["novelty"] is None or word["novelty"] < wanted.min_novelty:
            return False
    passes = "checked" in word or word["score"] >= threshold
    return passes and (word["content_word"] or not wanted.content_words_only)


def _with_words(phrase: Finding, words: list[Finding], wanted: Provenance) -> Finding | None:
    """A phrase goes with its last word, unless the user has checked it."""
    if own := within(words, phrase["start"], phrase["end"]):
        return phrase if wanted.near is None else _with_topic(phrase, own[0]["topic"])
    is_near = wanted.near is None or "topic" in phrase
    return phrase if "checked" in phrase and wanted.min_novelty is None and is_near else None


def _with_topic(finding: Finding, word: str | None) -> Finding:
    return finding | {"topic": word} if word else finding


def _said_of(findings: list[Finding], topics: list[str]) -> list[Finding]:
    return [_with_topic(each, word) for each, word in zip(findings, topics, strict=True) if word]


def _in_phrases(findings: list[Finding], phrases: list[Finding]) -> list[Finding]:
    return [
        _with_topic(each, own[0].get("topic"))
        for each in findings
        if (own := within(phrases, each["start"], each["end"]))
    ]
