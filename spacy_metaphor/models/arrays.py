"""Between one array for a batch and one for each Doc."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from spacy.tokens import Doc
from thinc.types import Floats2d


def split_by_doc(rows: Floats2d, docs: Sequence[Doc]) -> list[Floats2d]:
    """Views, with no copy and no wait for the GPU."""
    return [rows[start:end] for start, end in pairwise(accumulate(map(len, docs), initial=0))]
