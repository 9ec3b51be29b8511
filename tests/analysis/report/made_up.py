"""Saved findings made by hand, so that the report's tests need no model."""

import json
import random
import re
from collections import Counter

from spacy_metaphor.analysis.records import NO_MEANING, with_findings
from spacy_metaphor.analysis.settings import Provenance
from spacy_metaphor.lexicons.lemmas import lemma_of

TEXT = "🙂 Letters flooded us, so we called the launch off.\n\nWe are drowning in this path."
SENTENCES = [
    "The economy is drowning in debt.",
    "Prices soared after the vote.",
    "Letters flooded us, and the economies soared.",
    "She stood like a rock on that path.",
    "He spilled the beans about inflation.",
    "Nothing happened on Monday 🙂, said @mayor of #our#budget.\n",
    "The cellar flooded.",
]
FILE = "home/secret/minutes-of-the-council-and-of-all-its-committees-as-finally-approved.csv"
SIDES = ("government", "opposition-benches")
LONG_PHRASE = "soared " + "on and on over the hills, " * 6 + "to the end"
# By a pattern for the word: its lemma, domain, score and novelty.
WORDS = {
    "flooded(?= us)": ("flood", "WATER", 0.95, 0.1),
    "soared": ("soar", "HEIGHT", 0.9, 0.0),
    "drowning": ("drown", "WATER", 0.85, 0.4),
    "in": ("in", "", 0.8, -0.2),
    "rock": ("rock", "", 0.75, 0.3),
    "spilled": ("spill", "WATER", 0.7, 0.1),
    "path": ("path", "JOURNEY", 0.15, 0.0),
}
# By a pattern for the phrase: its kind, domain, target domain, vividness, and every confidence.
PHRASES = {
    "(?P<target>Letters) (?P<own>flooded us)": ("METAPHOR", "WATER", "SPEECH", 1.8, 0.9),
    "(?P<target>economy) is (?P<own>drowning in debt)": ("METAPHOR", "WATER", "MONEY", 2.6, 0.95),
    f"(?P<target>Prices) (?P<own>{LONG_PHRASE}|soared)": ("METAPHOR", "HEIGHT", "MONEY", 1.2, 0.85),
    "(?P<target>economies) (?P<own>soared)": ("METAPHOR", "HEIGHT", "MONEY", 1.3, 0.55),
    "(?P<target>She) stood (?P<own>like a rock)": ("SIMILE", "", "PEOPLE", 2.2, 0.8),
    "(?P<own>spilled the beans)(?P<target>)": ("METAPHOR", "WATER", "", 1.5, 0.75),
}
IDIOM = {"form": "spill the beans", "meaning": "tell a secret", "register": "informal"}
SAVED_WITH = Provenance("made-up", 0.1, False, None, 0.5, "bundled", "bundled", None, None, True)


def record(source, text, **columns):
    words = [
        {"start": m.start(), "end": m.end(), "word": m[0], "content_word": lemma != "in"}
        | {"lemma": lemma, "word_class": "VERB", "domain": domain, "score": score, "novelty": new}
        for pattern, (lemma, domain, score, new) in WORDS.items()
        for m in re.finditer(rf"\b{pattern}\b", text)
    ]
    phrases = [_phrase(m, *PHRASES[each]) for each in PHRASES for m in re.finditer(each, text)]
    idioms = [
        {"start": m.start(), "end": m.end(), "ranges": [m.span()], "text": m[0], "score": 0.7}
        | IDIOM
        for m in re.finditer("spilled the beans", text)
    ]
    mwes = [
        {"text": "called off", "category": "VPC.full", "ranges": [m.span(1), m.span(2)]}
        for m in re.finditer("(called) the launch (off)", text)
    ]
    lemmas = Counter(lemma_of(word).lower() for word in re.findall(r"(?<![@\w])\w+", text))
    document = {"source": source, "text": text, "columns": columns, "duplicate_of": None}
    return with_findings(
        document
        | {"model": SAVED_WITH.model, "settings": SAVED_WITH._asdict()}
        | {"mwes": mwes, "lemmas": lemmas, "counts": {"words": lemmas.total(), "content_words": 0}}
        | {"sentences": [0, *(m.end() for m in re.finditer(r"\.\s+", text))]},
        metaphors=sorted(words, key=lambda word: word["start"]),
        phrases=sorted(phrases, key=lambda phrase: phrase["start"]),
        idioms=idioms,
    )


def _phrase(match, kind, domain, target_domain, vividness, confidence):
    phrase = {"start": match.start("own"), "end": match.end("own"), "text": match["own"]}
    phrase |= {"kind": kind, "domain": domain, "score": 0.99} | NO_MEANING
    phrase |= {name: confidence for name in NO_MEANING if name.endswith("confidence")}
    if target := match["target"]:
        phrase |= {"target": target, "target_lemma": lemma_of(target).lower()}
        phrase |= {"target_start": match.start("target"), "target_end": match.end("target")}
    return phrase | {"target_domain": target_domain, "vividness": vividness}


def study():
    chance = random.Random(0)
    return [
        record(
            f"{FILE}#{n + 1}",
            " ".join(chance.choices(SENTENCES, k=chance.randint(15, 30))),
            id=f"X{700 + n}",
            Title=f"Débat {chr(65 + n)}",
            side=SIDES[n % 2],
            year=str(1990 + n),
            email="private@example.org",
        )
        for n in range(24)
    ]


STUDY = study()


def occurrences(words, side=None):
    return sum(r["text"].count(words) for r in STUDY if side in (None, r["columns"]["side"]))


def save(records, path):
    path.write_text("".join(f"{json.dumps(each)}\n" for each in records), "utf-8")
    return path
