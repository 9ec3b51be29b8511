"""Whether a text, or long stretches of it, are plainly in another language."""

import re
from collections import Counter
from functools import cache
from typing import Any

from ..errors import InputError

ANY_LANGUAGE = "any"
_LEAST_WORDS = 12  # Distinct ones. Shorter texts get the benefit of the doubt.
_SLICES, _SLICE_CHARACTERS = 5, 400
_LONG_STRETCHES, _LARGE_SHARE = 600, 0.2  # In characters: 100 words, or that share of the text.
_PARAGRAPH_END = re.compile(r"\n[^\S\n]*\n")
_DOUBT = 0.01  # A text is kept if its language is even this likely.
_SURE = 0.5  # Of the other language. Lists of names and slang are like none.
_MANY_WORDS = 100  # With so many, it may also be in a language that the identifier lacks.
_NOT_LANGUAGE = re.compile(r"https?://\S+|www\.\S+|[@#]\w+")
# Scripts written without spaces count a word for each character.
_WORD = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff]|[^\W\d_]+")
# Common in English alone. They settle most texts, so the identifier seldom has to load.
_ENGLISH_WORDS = """
    the and that with this you have were they from which would there their been what not she his
    it but are about our your who when
"""
_ENGLISH = frozenset(_ENGLISH_WORDS.split())
_ENGLISH_SHARE = 0.08
_KEPT = ("pcm", "zxx")  # Nigerian Pidgin, for which informal English is taken, and "no language".


def language_code(name: str) -> str:
    """The "en" of "EN" and "en-GB"."""
    return re.split("[-_]", name.strip().lower())[0]


def require_language(asked: str, models: str) -> None:
    if language_code(asked) not in (ANY_LANGUAGE, models):
        raise InputError(
            f'The model reads "{models}", so the language can\'t be "{asked}". Name a model of '
            'that language, or give the language "any" to score every text with this one.'
        )


def foreign_stretches(text: str, expected: str) -> str | None:
    """A note on a text that is in the `expected` language only in part."""
    if len(text) <= _SLICE_CHARACTERS:
        return None
    found = Counter[str]()
    for paragraph in _PARAGRAPH_END.split(text):
        for start in range(0, len(paragraph), _SLICE_CHARACTERS):
            stretch = paragraph[start : start + _SLICE_CHARACTERS]
            if language := other_language(stretch, expected):
                found[language] += len(stretch)
    for language, size in found.most_common(1):
        if size >= min(_LONG_STRETCHES, _LARGE_SHARE * len(text)):
            share = max(0.01, size / len(text))
            return f'about {share:.0%} of it looks like "{language}", and is counted with the rest.'
    return None


def other_language(text: str, expected: str) -> str | None:
    """The code of the text's language, if that is plainly not the `expected` one."""
    if expected == ANY_LANGUAGE:
        return None
    sample = _NOT_LANGUAGE.sub(" ", _sample(text))
    words = _WORD.findall(sample.lower())
    if len(set(words)) < _LEAST_WORDS:
        return None
    if expected == "en" and sum(word in _ENGLISH for word in words) >= _ENGLISH_SHARE * len(words):
        return None
    ranked = _identifier().rank(sample)
    language, chance = ranked[0]
    is_sure = chance >= _SURE or len(set(words)) >= _MANY_WORDS
    is_plain = is_sure and dict(ranked).get(expected, 1) < _DOUBT
    return language if is_plain and language not in _KEPT else None


def _sample(text: str) -> str:
    """Slices from all through the text, as it may begin with a foreign abstract or motto."""
    if len(text) <= _SLICES * _SLICE_CHARACTERS:
        return text
    starts = (len(text) * i // _SLICES for i in range(_SLICES))
    return " ".join(text[start : start + _SLICE_CHARACTERS] for start in starts)


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
