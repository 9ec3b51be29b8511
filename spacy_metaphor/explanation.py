"""Why is this a metaphor? The model's evidence, and apart from it a dictionary's suggestion."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Token

from .attributes import MWE
from .attributes.grammar import get_lemma, get_word_class
from .components.detector import LIVE_DETECTORS, SCORED_BY, MetaphorDetector
from .errors import InputError
from .lexicons.senses import Sense, basic_sense

_SUBJECTS = ("nsubj", "csubj")
# What a passive verb's subject undergoes, an active verb's object does.
_OBJECTS = ("dobj", "obj", "nsubjpass", "nsubj:pass")
# A word in one of these relations is said of its head's subject.
_SHARES_SUBJECT = ("attr", "acomp", "xcomp", "conj")
# On a GPU, half precision moves a score by up to about this much from batch to batch.
_SCORE_TOLERANCE = 0.01


class Shares(NamedTuple):
    """MisNet's evidence, in log-odds. The four numbers add up to the logit of the word's score.

    mip: from the contrast between the word here and in `basic_usage`.
    spv: from the contrast between the word and its sentence.
    pos: from its part of speech.
    bias: the same for every word.
    distance: the cosine distance of the word here from the word in `basic_usage`, if known.
    """

    mip: float
    spv: float
    pos: float
    bias: float
    basic_usage: str
    distance: float | None = None


@dataclass(frozen=True)
class Explanation:
    """`print` it, or read its fields. Each is None where there is nothing to give."""

    token: Token
    mwe: MWE | None
    subject: Token | None
    object: Token | None
    shares: Shares | None
    basic_sense: Sense | None
    domain: str | None

    def __str__(self) -> str:
        verdict = "metaphor" if self.token._.is_metaphor else "not flagged"
        lines = [f"{self.token.text}: {verdict}"]
        for title, rows in (
            ("The model's evidence", self._evidence()),
            ("Its place in the sentence", self._context()),
            (
                "From the lexicon of source domains",
                [("domain", self.domain)] if self.domain else [],
            ),
            ("A dictionary's suggestion (WordNet), not the model's evidence", self._suggestion()),
        ):
            if found := [f"    {name:<12} {value}" for name, value in rows]:
                lines += [f"  {title}", *found]
        return "\n".join(lines)

    def _evidence(self) -> Iterator[tuple[str, str]]:
        yield "score", f"{self.token._.metaphor_score:.2f}"
        if not math.isnan(self.token._.metaphor_novelty):
            yield "novelty", f"{self.token._.metaphor_novelty:.2f}"
        if self.shares:
            mip, spv, pos, bias, usage, distance = self.shares
            basic = f'"{usage}"' if usage else "the word alone"
            yield "log-odds", f"{mip + spv + pos + bias:+.2f}, the sum of:"
            yield "MIP", f"{mip:+.2f} from the contrast with {basic}"
            yield "SPV", f"{spv:+.2f} from the contrast with its sentence"
            yield "POS", f"{pos:+.2f} from its part of speech"
            yield "bias", f"{bias:+.2f} for every word"
            if distance is not None:
                yield "distance", f"{distance:.2f} from that usage, where 0 is the same meaning"

    def _context(self) -> Iterator[tuple[str, str]]:
        if self.mwe:
            yield "expression", f"{self.mwe.text} ({self.mwe.category})"
        for name, token in (("subject", self.subject), ("object", self.object)):
            if token is not None:
                yield name, token.text

    def _suggestion(self) -> Iterator[tuple[str, str]]:
        if sense := self.basic_sense:
            yield "basic sense", f"{sense.lemma} ({sense.pos.lower()}): {sense.definition}"
            if sense.example:
                yield "example", sense.example
        else:
            yield "basic sense", "None of WordNet's is clearly the basic one."


def explain(token: Token, nlp: Language | None = None) -> Explanation:
    """Explain a token of a Doc that a `metaphor_detector` has scored, in that Doc's context.

    nlp: the pipeline that scored it. Needed only for MisNet's shares, and only if the Doc or the
    pipeline has since been restored from bytes.
    """
    if not isinstance(token, Token):
        raise InputError(f"explain takes a token, such as doc[3], not a {type(token).__name__}.")
    if token._.metaphor_score is None:
        raise InputError(
            f'"{token.text}" has no metaphor score. Run its text through a pipeline with '
            '`nlp.add_pipe("metaphor_detector")` first.'
        )
    domain = token._.metaphor_domain
    return Explanation(
        token,
        mwe=token._.mwe,
        subject=_subject(token),
        object=_child(token, _OBJECTS),
        shares=_shares(token, nlp),
        basic_sense=basic_sense(get_lemma(token), get_word_class(token), domain),
        domain=domain or None,
    )


def _child(token: Token, relations: tuple[str, ...]) -> Token | None:
    return next((child for child in token.children if child.dep_ in relations), None)


def _subject(token: Token) -> Token | None:
    subject = _child(token, _SUBJECTS)
    if subject is not None or token.dep_ not in _SHARES_SUBJECT:
        return subject
    # In "She told him to fight", it is he who fights.
    told = _child(token.head, ("dobj", "obj")) if token.dep_ == "xcomp" else None
    return _subject(token.head) if told is None else told


def _shares(token: Token, nlp: Language | None) -> Shares | None:
    """From whichever MisNet gives the token the score that it has."""
    pipes = [pipe for _, pipe in nlp.components] if nlp else list(LIVE_DETECTORS)
    for pipe in pipes:
        if not isinstance(pipe, MetaphorDetector) or not token._.metaphor_score:
            continue
        is_own = nlp or pipe.vocab is token.vocab or pipe is SCORED_BY.get(token.doc)
        if is_own and (evidence := pipe.reader.explain(token.doc, token.i)):
            output = pipe.schema["metaphor"]
            mip, spv, pos, bias = (term * output.scale for term in evidence.terms)
            bias += output.shift
            score = (1 + math.tanh((mip + spv + pos + bias) / 2)) / 2
            if abs(score - token._.metaphor_score) < _SCORE_TOLERANCE:
                return Shares(mip, spv, pos, bias, evidence.usage, evidence.distance)
    return None
