"""How far a use may stray from an idiom's dictionary form, and what each liberty costs.

A pattern is a row of parts. A part gives each way to go on from a word: where the next part
starts, and the cost.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ...words.function_words import FUNCTION_WORDS
from .spelling import STOP, SpeltWord

# DOUBTFUL is for a plural or another determiner; LOOSE for a word put in or left out. No
# match can afford BARRED.
FREE, DOUBTFUL, LOOSE, BARRED = 0, 1, 2, 100
MAX_SLOT_WORDS = 4


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
_OWNERS = _words("my your his her its our their thy whose")
_DETERMINERS = _OWNERS | _words("this that these those no any some another one every each such")
_PERSONS = _words("i me you he him she her it we us they them one")
_SELVES = _words("myself yourself himself herself itself ourselves yourselves themselves oneself")
_NEGATIONS = _words("not never without hardly barely scarcely")
_JOINERS = _words(f"{STOP} , and or but because if when while which who where")
_MODALS = _words("can could may might must should will would")
_PARTICLES = _words("away back down off out up")
_PREPOSITIONS = _words(
    "about across against around as at away back behind between by down for from in into like of "
    "off on onto out over through to under up with"
)
# No object or owner holds one of these: they begin a clause, or go on with the verb.
_CLAUSE_WORDS = _JOINERS | _MODALS | _words("i he she we they is 'd to not what how so than")
_NO_OPENERS = _PREPOSITIONS | {"'s"}
_NO_AUXILIARIES = (ARTICLES | _DETERMINERS | _PERSONS | _PREPOSITIONS) - {"to"}
_LIGHT_VERBS = _words("come do get give go keep let make put take")
_NO_MODIFIERS = FUNCTION_WORDS - _words("all both such not no any some each every 's")
# These never stand for their lemmas: "for better" is no "for good".
_COMPARATIVES = _words("better best worse worst more most less least further farther")
_OWNER_SLOT, _OBJECT_SLOT = "<owner>", "<object>"
_SOMEONE = _words("someone somebody something")
_SOMEONES = _words("your its their")
SLOT_WORDS = _SOMEONE | _SOMEONES | {"one"}
# What follows a verb, but seldom a noun.
OBJECT_OPENERS = ARTICLES | _DETERMINERS | SLOT_WORDS | _SELVES | _PERSONS | _PREPOSITIONS - {"of"}
# Words of a dictionary form that other words can stand for.
_STAND_INS = {"oneself": _SELVES, "yourself": _SELVES, "not": _NEGATIONS}
_STAND_INS |= dict.fromkeys(("one", "you"), _PERSONS)
# Whatever may be missing from a use, and so can't serve to index it.
VARIABLE_WORDS = ARTICLES | SLOT_WORDS | {*_STAND_INS, "'s", ","}

Steps = Sequence[tuple[int, int]]
PatternPart = Callable[[Sequence[SpeltWord], int], Steps]


class Pattern(NamedTuple):
    first: frozenset[str]  # What the first part can be, to find where to try the pattern.
    parts: list[PatternPart]
    budget: int  # The most that a match may cost.
    opener: frozenset[str]  # An article or owner just before the first part joins the match.
    passive: bool


def _word(word: str, inflection_cost: int, words: Sequence[SpeltWord], at: int) -> Steps:
    if at == len(words) or word not in words[at].forms:
        return ()
    text = words[at].text
    if text == word:
        return [(at + 1, FREE)]
    if text in _COMPARATIVES or inflection_cost == BARRED:
        return ()
    # Number varies more readily than the rest: "walks of life", but hardly "in the ending".
    number = word.endswith("s") or text.endswith("s")
    return [(at + 1, min(inflection_cost, DOUBTFUL if number else LOOSE))]


def _any_of(choices: frozenset[str], words: Sequence[SpeltWord], at: int) -> Steps:
    return [(at + 1, FREE)] if at < len(words) and words[at].text in choices else ()


def _comma(words: Sequence[SpeltWord], at: int) -> Steps:
    return _any_of(frozenset(","), words, at) or [(at, FREE)]


def _article(
    article: str, swap_cost: int, omit_cost: int, words: Sequence[SpeltWord], at: int
) -> Steps:
    text = words[at].text if at < len(words) else ""
    if text in ARTICLES and (text == "the") == (article == "the"):
        return [(at + 1, FREE)]
    if text in ARTICLES or text in _DETERMINERS:
        return [(at + 1, swap_cost), (at, omit_cost)]
    return [(at, omit_cost)]


def _filler_ends(words: Sequence[SpeltWord], at: int) -> Iterator[int]:
    for end, word in enumerate(words[at : at + MAX_SLOT_WORDS], start=at + 1):
        if word.text in _JOINERS:
            return
        yield end


def _noun_phrase_ends(words: Sequence[SpeltWord], at: int) -> Iterator[int]:
    """Where an object or owner may end. The "'s" of "let's go" begins none."""
    for end in _filler_ends(words, at):
        if words[end - 1].text in _CLAUSE_WORDS or words[at].text in _NO_OPENERS:
            return
        yield end


def _owner(omit_cost: int, words: Sequence[SpeltWord], at: int) -> Steps:
    """A possessive such as "my own" or "the old man's"; more loosely, an article or nothing."""
    steps = []
    for end in _noun_phrase_ends(words, at):
        text = words[end - 1].text
        if text in ("'s", "own") or (text in _OWNERS and end == at + 1):
            steps.append((end, FREE))
        elif text.endswith("s") and text not in FUNCTION_WORDS:  # The apostrophe was skipped.
            steps.append((end, DOUBTFUL))
    return [*steps, *((end, LOOSE) for end, _ in _any_of(ARTICLES, words, at)), (at, omit_cost)]


def _object(words: Sequence[SpeltWord], at: int) -> Steps:
    """A slot of the dictionary form. A passive leaves it empty: "was given the creeps"."""
    return [(at, DOUBTFUL), *((end, FREE) for end in _noun_phrase_ends(words, at))]


def _unlisted_object(cost: int, words: Sequence[SpeltWord], at: int) -> Steps:
    """An object that the dictionary form leaves out: "take it for granted"."""
    steps = [(at, FREE)]
    for end in _noun_phrase_ends(words, at):
        pronoun = end == at + 1 and words[at].text in _PERSONS | _SELVES
        steps.append((end, DOUBTFUL if pronoun else cost))
    return steps


def _modifiers(barred: frozenset[str], words: Sequence[SpeltWord], at: int) -> Steps:
    """Words put in: "spill all the beans", "keep a very close eye on"."""
    steps = [(at, FREE)]
    for end in _filler_ends(words, at):
        if words[end - 1].text in barred:
            break
        steps.append((end, LOOSE * (end - at)))
    return steps


def _auxiliaries(words: Sequence[SpeltWord], at: int) -> Steps:
    """What stands between a passive's subject and its verb: "have all been"."""
    steps, passive = [], False
    for end in _filler_ends(words, at):
        if words[end - 1].text in _NO_AUXILIARIES:
            break
        passive = passive or not words[end - 1].forms.isdisjoint(("be", "get"))
        if passive and end < len(words) and not words[end].text.endswith(("ing", "s")):
            steps.append((end, FREE))
    return steps


def is_gap(part: PatternPart) -> bool:
    """Whether the words that a part takes are no part of the idiom."""
    return getattr(part, "func", part) in (_object, _unlisted_object)


def name_slots(words: list[str]) -> list[str]:
    """Mark the slots among a dictionary form's words, and drop a last one."""
    named: list[str] = []
    for word in words:
        if word == "'s" and named and named[-1] in (_OBJECT_SLOT, "one"):
            named[-1] = _OWNER_SLOT
        elif word in _SOMEONES:
            named.append(_OWNER_SLOT)
        else:
            named.append(_OBJECT_SLOT if word in _SOMEONE else word)
    if len(named) > 2 and named[-1] == _OBJECT_SLOT and _content_words(named):
        named.pop()
    # In "something else" and "up to something" the word is no slot.
    for edge in (0, -1):
        if named[edge] == _OBJECT_SLOT:
            named[edge] = words[edge]
    return named


def _part(word: str, inflection_cost: int, omit_cost: int, *, verbal: bool) -> PatternPart:
    if word in ARTICLES:
        return partial(_article, word, DOUBTFUL if verbal else LOOSE, omit_cost)
    if word == _OWNER_SLOT:
        return partial(_owner, omit_cost)
    if slot := {_OBJECT_SLOT: _object, ",": _comma}.get(word):
        return slot
    if word in _STAND_INS and (verbal or word not in _PERSONS):
        return partial(_any_of, _STAND_INS[word])
    return partial(_word, word, inflection_cost)


def _between(before: str, word: str, content_words: int, *, after_verb: bool) -> list[PatternPart]:
    """The gaps that may open between two words. The fewer its content words, the fewer gaps."""
    if not (content_words or after_verb) or {before, word} & {_OBJECT_SLOT, ","}:
        return []
    if word in ("and", "or", "but", "too") or word == before:
        return [_comma]
    if after_verb and word in _PREPOSITIONS:
        return [partial(_unlisted_object, DOUBTFUL)]
    barred = (
        _NO_MODIFIERS - ARTICLES - _DETERMINERS - _MODALS if content_words > 1 else _NO_MODIFIERS
    )
    objects: list[PatternPart] = [partial(_unlisted_object, LOOSE)] if after_verb else []
    return [*objects, partial(_modifiers, barred)]


def _content_words(words: Iterable[str]) -> int:
    return len(set(words) - FUNCTION_WORDS - {_OWNER_SLOT, _OBJECT_SLOT, ",", "have"})


def _inflection_cost(words: list[str], at: int, verb: int | None) -> int:
    content_words = _content_words(words)
    if at == verb:
        return FREE
    # "In the work" and "hand down" are nothing like "in the works" and "hands down".
    lone = content_words == 1 and verb is None and words[at] not in FUNCTION_WORDS
    if lone and _OWNER_SLOT not in words and (words[0] in _PREPOSITIONS or words[at][-1] == "s"):
        return BARRED
    return DOUBTFUL if content_words > 2 else LOOSE


def _pattern(words: list[str], verb: int | None, *, passive: bool = False) -> Pattern:
    """`verb` is the index of the word that inflects freely."""
    skipped = int(len(words) > 1 and (words[0] in ARTICLES or words[0] == _OWNER_SLOT))
    content_words = _content_words(words)
    # The small words are all that mark "on the nod" or "take one's time" as an idiom.
    omit_cost = LOOSE if _content_words(set(words) - _LIGHT_VERBS) > 1 else BARRED
    parts: list[PatternPart] = []
    for i, word in enumerate(words[skipped:], start=skipped):
        if passive and i == verb:
            parts.append(_auxiliaries)
        elif parts:
            after_verb = verb == i - 1 and not passive
            parts += _between(words[i - 1], word, content_words, after_verb=after_verb)
        inflection_cost = _inflection_cost(words, i, verb)
        parts.append(_part(word, inflection_cost, omit_cost, verbal=verb is not None))
    first = _STAND_INS.get(words[skipped], frozenset([words[skipped]]))
    budget = 3 * LOOSE if content_words > 1 else LOOSE + DOUBTFUL
    opener = ARTICLES | _DETERMINERS if skipped else frozenset()
    return Pattern(first, parts, budget, opener, passive)


def make_patterns(form_words: list[str], verbal: bool) -> list[Pattern]:
    """The idiom as listed and, if its verb has an object, in the passive."""
    words = name_slots(form_words)
    if not verbal:
        return [_pattern(words, None)]
    patterns = [_pattern(words, int(words[0] in _NEGATIONS))]
    if words[0] in ("be", "have", "get", "go", "come", *_NEGATIONS):
        return patterns
    verb, *rest = (word for word in words if word != _OBJECT_SLOT)
    if len(rest) > 1 and rest[0] in _PARTICLES and rest[1] not in _PREPOSITIONS:
        # "Roll one's sleeves up", and from that the passive.
        rest = [*rest[1:], rest[0]]
        patterns.append(_pattern([verb, *rest], 0))
    size = next((i for i, word in enumerate(rest) if word in _PREPOSITIONS - {"of"}), len(rest))
    # The last word may describe the object, and stay behind: "the slate was wiped clean".
    for end in {size, 2} if size == len(rest) == 3 else {size}:
        if _content_words(rest[:end]):
            patterns.append(_pattern([*rest[:end], verb, *rest[end:]], end, passive=True))
    return patterns
