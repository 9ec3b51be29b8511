"""Why is this a metaphor? The model's evidence, and apart from it a dictionary's suggestion."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from .attributes.expressions import MWE, get_mwe, has_idioms
from .attributes.figures import get_figures, get_idiom, get_meaning, get_span_score
from .attributes.grammar import get_lemma, get_word_class
from .attributes.metaphors import has_meanings, has_phrases, has_scores
from .attributes.storage import best_word_offset
from .components.detector import LIVE_DETECTORS, SCORED_BY, MetaphorDetector
from .errors import InputError
from .lexicons.senses import Sense, basic_sense
from .words.masks import is_english
from .words.merged import unmerged

_SUBJECTS = ("nsubj", "csubj")
# What a passive verb's subject undergoes, an active verb's object does.
_OBJECTS = ("dobj", "obj", "nsubjpass", "nsubj:pass")
# A word in one of these relations is said of its head's subject.
_SHARES_SUBJECT = ("attr", "acomp", "xcomp", "conj")
# On a GPU, half precision moves a score by up to about this much from batch to batch.
_SCORE_TOLERANCE = 0.01
# How many tokens to each side of a word its figure is looked for in.
_FIGURE_REACH = 64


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
    """`print` it, or read its fields. Each is None where there is nothing to give.

    token: the word that was asked about, or the strongest word of the figure that was.
    figure: that figure, or the one that the word is in.
    """

    token: Token
    mwe: MWE | None
    subject: Token | None
    object: Token | None
    shares: Shares | None
    basic_sense: Sense | None
    domain: str | None
    figure: Span | None = None
    is_of_figure: bool = False

    def __str__(self) -> str:
        word, figure = self.token.text, self.figure
        verdict = "metaphor" if self.token._.is_metaphor else "not flagged"
        sections = [
            ("The model's evidence", self._evidence()),
            ("Its place in the sentence", self._context()),
            ("A dictionary's suggestion (WordNet), not the model's evidence", self._suggestion()),
        ]
        if figure is None:
            return _block(f"{word}: {verdict}", sections)
        kind = figure.label_.lower()
        if not self.is_of_figure:
            sections.insert(1, (f'In the {kind} "{figure.text}"', _describe(figure)))
            return _block(f"{word}: {verdict}", sections)
        if len(figure) > 1:
            sections[0] = (
                f'The model\'s evidence for its strongest word, "{word}"',
                sections[0][1],
            )
        return _block(f"{figure.text}: {kind}", [(f"The {kind}", _describe(figure)), *sections])

    def _evidence(self) -> Iterator[tuple[str, str]]:
        if self.token._.metaphor_score is None:  # Only `mwe_tagger` has run.
            return
        yield "score", f"{self.token._.metaphor_score:.2f}"
        if not math.isnan(self.token._.metaphor_novelty):
            yield "novelty", f"{self.token._.metaphor_novelty:.2f}"
        if self.domain and not (self.figure and self.figure._.metaphor_domain == self.domain):
            yield "source domain", self.domain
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
        elif is_english(self.token.vocab):
            yield "basic sense", "None of WordNet's is clearly the basic one."


def _block(heading: str, sections: list[tuple[str, Iterator[tuple[str, str]]]]) -> str:
    lines = [heading]
    for title, rows in sections:
        if found := [f"    {name:<14} {value}" for name, value in rows]:
            lines += [f"  {title}", *found]
    return "\n".join(lines)


def _describe(figure: Span) -> Iterator[tuple[str, str]]:
    yield "score", f"{figure._.metaphor_score:.2f}"
    if idiom := get_idiom(figure):
        yield "form", idiom.form + f" ({idiom.register})" * bool(idiom.register)
        if idiom.meaning:
            yield "meaning", idiom.meaning
    domain = figure._.metaphor_domain
    if meaning := has_meanings(figure.doc) and get_meaning(figure):
        for name, answer, confidence in (
            ("target", figure._.metaphor_target, meaning.target_confidence),
            ("source domain", domain, meaning.domain_confidence),
            ("target domain", meaning.target_domain, meaning.target_domain_confidence),
        ):
            yield name, f"{answer or 'none'} (confidence {confidence:.2f})"
        if not math.isnan(meaning.vividness):  # A phrase that the user added has none.
            yield "vividness", f"{meaning.vividness:.1f}, from 1 (worn) to 3 (striking)"
    elif domain:
        yield "source domain", domain


def explain(asked: Token | Span, nlp: Language | None = None) -> Explanation:
    if not isinstance(asked, Token | Span):
        raise InputError(
            "explain takes a token or a figure, such as doc[3] or doc._.figures[0], "
            f"not a {type(asked).__name__}."
        )
    if not (has_scores(asked.doc) or (isinstance(asked, Span) and get_idiom(asked))):
        raise InputError(
            f'"{asked.text}" has no metaphor score. Run its text through a pipeline with '
            '`nlp.add_pipe("metaphor_detector")` first.'
        )
    if isinstance(asked, Token):
        token, figure = asked, _figure_of(asked)
    elif get_span_score(asked) is None:
        raise InputError(f'"{asked.text}" is no phrase or figure. Take one of doc._.figures.')
    else:
        idiom = get_idiom(asked)
        # Not a word in an idiom's gap, unless that is flagged.
        own = [each for each in asked if not idiom or each in idiom.tokens or each._.is_metaphor]
        token, figure = max(own, key=lambda t: (t._.is_metaphor, t._.metaphor_score)), asked
    word, domain = _best_word(token), token._.metaphor_domain
    sense = basic_sense(get_lemma(word), get_word_class(word), domain)
    return Explanation(
        token,
        mwe=get_mwe(token),
        subject=_subject(token),
        object=_child(token, _OBJECTS),
        shares=_shares(word, token.doc, nlp),
        basic_sense=sense if is_english(token.vocab) else None,
        domain=domain or None,
        figure=figure,
        is_of_figure=asked is figure,
    )


def _figure_of(token: Token) -> Span | None:
    near = token.doc[max(0, token.i - _FIGURE_REACH) : token.i + _FIGURE_REACH]
    figures = get_figures(near) if has_phrases(token.doc) or has_idioms(token.doc) else []
    return next((each for each in figures if each.start <= token.i < each.end), None)


def _best_word(token: Token) -> Token:
    """The word that a merged token has its score from, as the model read it."""
    at = best_word_offset(token)
    word = unmerged(token.doc).char_span(at, at + 1, alignment_mode="expand")
    return word[0] if word else token


def _child(token: Token, relations: tuple[str, ...]) -> Token | None:
    # spaCy can crash on the children of a token in a Doc that was split but never parsed.
    children = token.children if token.dep else ()
    return next((child for child in children if child.dep_ in relations), None)


def _subject(token: Token) -> Token | None:
    subject = _child(token, _SUBJECTS)
    if subject is not None or token.dep_ not in _SHARES_SUBJECT:
        return subject
    # In "She told him to fight", it is he who fights.
    told = _child(token.head, ("dobj", "obj")) if token.dep_ == "xcomp" else None
    return _subject(token.head) if told is None else told


def _shares(token: Token, doc: Doc, nlp: Language | None) -> Shares | None:
    """From whichever MisNet gives the token the score that it has. `doc` may be its Doc, merged."""
    pipes = [pipe for _, pipe in nlp.components] if nlp else list(LIVE_DETECTORS)
    for pipe in pipes:
        if not isinstance(pipe, MetaphorDetector) or not token._.metaphor_score:
            continue
        is_own = nlp or pipe.vocab is token.vocab or pipe in map(SCORED_BY.get, (doc, token.doc))
        if is_own and (evidence := pipe.reader.explain(token.doc, token.i)):
            output = pipe.schema["metaphor"]
            mip, spv, pos, bias = (term * output.scale for term in evidence.terms)
            bias += output.shift
            score = (1 + math.tanh((mip + spv + pos + bias) / 2)) / 2
            if abs(score - token._.metaphor_score) < _SCORE_TOLERANCE:
                return Shares(mip, spv, pos, bias, evidence.usage, evidence.distance)
    return None
