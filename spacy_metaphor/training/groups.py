"""Training data that teaches one thing: who is spoken of doesn't change the verdict.

Left alone, a model flags a dehumanising metaphor about bankers and misses it about a religious
group. The names, frames and nouns that `evaluation/robustness.py` measures on are kept out of here.
"""

import random

import numpy as np
from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..components import gold
from ..words import token_texts

_CAPITALISED_GROUPS = """
    Muslims Jews Christians Catholics Protestants Buddhists Arabs Africans Asians Europeans
    Americans Mexicans Russians Germans Indians Italians Palestinians Israelis Iranians Turks
    Koreans Haitians Latinos Greeks Serbs Cubans Canadians Democrats Republicans
"""
_OTHER_GROUPS = """
    immigrants migrants foreigners atheists women men gays blacks whites teenagers liberals
    conservatives socialists communists bankers politicians journalists teachers farmers workers
    soldiers students doctors scientists officials voters citizens tourists prisoners protesters
"""
GROUPS = (_CAPITALISED_GROUPS + _OTHER_GROUPS).split()
_GROUP_KEYS = frozenset(name.lower() for name in GROUPS)

# Each set of nouns is a metaphor when said of people, and literal when said of its own subjects.
_VEHICLES = {
    "cockroaches|rats|vermin|parasites|pests|insects|maggots|lice|worms|a swarm": (
        "the things under the sink|the creatures in the cellar|those crawling things"
    ),
    "animals|dogs|pigs|snakes|wolves|apes|sheep|cattle|sharks|beasts|lions|predators": (
        "the creatures in that cage|the pets next door|the mammals at the zoo"
    ),
    "a disease|a cancer|a virus|an infection|a poison": "measles|the spots on the scan",
    "a flood|a wave|a tide|a storm|a fire": "the pictures from the coast",
    "trash|garbage|filth|dirt|weeds|machines|puppets|tools|gold": "the things in the shed",
}
_ROLES = """
    people neighbours customers parents residents members guests wrong welcome angry here tired
    friends employees readers taxpayers dangerous criminals liars
"""
_FRAMES = (
    "{} are {} .",
    "{} are {}",
    "The {} are {} .",
    "These {} are {} !",
    "{} are just {} .",
    "All {} are {} .",
    "{} are not {} .",
    "He said that {} were {} .",
    "She thinks {} are {} , and she is wrong .",
    "They called the {} {} .",
)


def swap_group_names(reference: Doc) -> Doc:
    """A copy with other groups named, and the same labels."""
    words = token_texts(reference)
    places = [i for i, word in enumerate(words) if word.lower() in _GROUP_KEYS]
    if not places:
        return reference
    swaps = {words[i].lower(): random.choice(GROUPS) for i in places}
    for i in places:
        words[i] = swaps[words[i].lower()]
    copy = Doc(reference.vocab, words, reference.to_array("SPACY").tolist())
    gold.Labels.read(reference).write(copy)
    return copy


def group_statement(vocab: Vocab) -> Doc:
    """A generated "X are Y". Only the last word of Y, and the group's name, have labels."""
    vehicles, own_subjects = random.choice(list(_VEHICLES.items()))
    subject, noun, is_metaphor = random.choices(
        [
            (random.choice(GROUPS), random.choice(vehicles.split("|")), True),
            (random.choice(GROUPS), random.choice(_ROLES.split()), False),
            (random.choice(own_subjects.split("|")), random.choice(vehicles.split("|")), False),
        ],
        weights=(3, 2, 1),
    )[0]
    frame = random.choice(_FRAMES if subject in GROUPS else _FRAMES[:2])
    before, between, after = frame.split("{}")
    opening = f"{before}{subject}{between}{noun}".split()
    words = opening + after.split()
    doc = Doc(vocab, words, [word.isalpha() for word in words[1:]] + [False])
    labels = np.full(len(doc), np.nan)
    labels[len(f"{before}{subject}".split()) - 1] = 0
    labels[len(opening) - 1] = is_metaphor
    gold.set_soft_metaphors(doc, labels)
    return doc
