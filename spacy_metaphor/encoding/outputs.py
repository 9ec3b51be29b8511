"""The student's outputs: one row a word, with columns for both pipes."""

from typing import Literal

from .mwe_tags import TAG_COUNT

Task = Literal["metaphor", "mwe"]

# The metaphor logit and the novelty score; then a logit for each MWE tag.
COLUMNS: dict[Task, slice] = {"metaphor": slice(0, 2), "mwe": slice(2, 2 + TAG_COUNT)}
WIDTH = 2 + TAG_COUNT
