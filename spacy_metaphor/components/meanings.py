"""From what each word would mean as an image to what its phrase means."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..attributes.metaphors import Meaning
from ..encoding.tokens import Tokens
from ..schema import REACH, Floats, Schema, softmax

# The start of a longer phrase says enough.
_LONGEST = 24
# A phrase's candidates: from `REACH` tokens before it, to as many after the longest, and then none.
_PLACES = 2 * REACH + _LONGEST + 1
# A longer image is more vivid than its words are, one by one. Chosen on the dev sets.
_DRAWN_OUT = 0.1
NO_DOMAIN = "NONE"


class Images:
    """Phrases, as (start, end) among a batch's tokens, and the words that carry their images.

    scores: each token's metaphor score, which is its say in its phrase's meaning.
    """

    def __init__(self, tokens: Tokens, ranges: Sequence[tuple[int, int]], scores: Floats) -> None:
        self._starts, self._ends = np.array(ranges, dtype=np.int64).reshape(-1, 2).T
        docs = tokens.doc_of[self._starts]
        self._doc_starts, self._doc_ends = tokens.starts[docs], tokens.starts[docs + 1]
        grid = self._starts[:, None] + np.arange(_LONGEST)
        inside = grid < self._ends[:, None]
        grid = np.where(inside, grid, self._starts[:, None])
        chosen = inside & tokens.content_words[grid]
        # As in `gold.set_meanings`, function words speak only where there are no others.
        chosen[:, 0] |= ~chosen.any(axis=1)
        self._owners, self.queries = chosen.nonzero()[0], grid[chosen]
        self._firsts = self._owners.searchsorted(np.arange(len(grid)))
        says = scores[self.queries] + 0.05
        self._weights = (says / np.bincount(self._owners, says)[self._owners])[:, None]

    def probabilities(self, schema: Schema, logits: Floats) -> dict[str, Floats]:
        """By output, a row for each phrase, from a row of calibrated logits for each query."""
        pooled = np.add.reduceat(logits * self._weights, self._firsts)
        found = {out.name: out.activate(schema.take(pooled, out.name)) for out in schema}

        starts, ends = self._starts[self._owners, None], self._ends[self._owners, None]
        pointed = self.queries[:, None] + np.arange(-REACH, REACH + 1)
        barred = (starts <= pointed) & (pointed < ends)
        barred |= pointed < self._doc_starts[self._owners, None]
        barred |= pointed >= self._doc_ends[self._owners, None]
        barred[:, REACH] = False
        shares = softmax(np.where(barred, -np.inf, schema.take(logits, "target"))) * self._weights
        places = pointed - starts + REACH
        places[:, REACH] = _PLACES - 1
        cells = (self._owners[:, None] * _PLACES + places).ravel()
        target = np.bincount(cells, shares.ravel(), len(self._starts) * _PLACES)
        return found | {"target": target.reshape(-1, _PLACES).astype(np.float32)}

    def decode(self, schema: Schema, logits: Floats) -> Iterator[tuple[str, Meaning]]:
        """Each phrase's source domain and the rest of its meaning. A target counts in its Doc."""
        if not len(self._starts):
            return
        found = self.probabilities(schema, logits)
        names = ("target", "domain", "target_domain")
        best = zip(*(found[name].argmax(axis=1).tolist() for name in names), strict=True)
        sure = zip(*(found[name].max(axis=1).clip(0, 1).tolist() for name in names), strict=True)
        firsts = (self._starts - self._doc_starts - REACH).tolist()
        drawn_out = _DRAWN_OUT * np.log(self._ends - self._starts)
        vividness = (found["vividness"][:, 0] + 2 + drawn_out).clip(1, 3).tolist()
        sources, targets = schema["domain"].labels, schema["target_domain"].labels
        for (place, source, spoken_of), confidences, first, vivid in zip(
            best, sure, firsts, vividness, strict=True
        ):
            target = None if place == _PLACES - 1 else first + place
            domain = sources[source].replace(NO_DOMAIN, "")
            yield domain, Meaning(target, targets[spoken_of], vivid, *confidences)
