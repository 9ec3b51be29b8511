"""Which findings a sheet or the terminal lists, and in what order."""

import heapq
import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ...errors import InputError
from ..counting import IS, Counting, split_names
from ..records import UNITS, Finding, Record
from ..settings import Provenance

_SORTS = ("doubt", "vividness")


class Lines:
    """Findings go straight to their writer, unless a sample or an order must wait for all."""

    def __init__(
        self,
        provenance: Provenance,
        rows: str | None,
        count: str | None = None,
        only: str | Sequence[str] = (),
        sample: int | None = None,
        seed: int = 0,
        sort: str | None = None,
    ) -> None:
        if sort and sort not in _SORTS:
            raise InputError(f"--sort is one of {', '.join(_SORTS)}; not {sort}.")
        if sample is not None and sample < 1:
            raise InputError(f"The sample's size must be 1 or more, not {sample}.")
        if rows:
            provenance.require(rows, f"--rows {rows}")
        names = split_names(only)
        self.is_narrowed = bool(count or names)
        if not count:
            is_mapping = any(IS in name.lower() for name in names)
            count = "idiom" if rows == "idioms" else "mapping" if is_mapping else "domain"
        self.counting = Counting(provenance, count, rows, names)
        self.unit, self.sample, self.seed, self.sort = self.counting.unit, sample, seed, sort
        if sort == "vividness" and self.unit == "idioms":
            raise InputError("--sort vividness is for rows of phrases or words.")
        self._by_target = provenance.about is not None
        self._random, self._items = random.Random(seed), Counter[str]()
        self._held: list[tuple[float, int, float, Any]] = []
        self.total = 0

    @property
    def wait(self) -> bool:
        return bool(self.sample or self.sort)

    def of(self, record: Record) -> list[Finding]:
        if not self.is_narrowed:
            return record[UNITS[self.unit]]
        hits = self.counting.hits(record)
        self._items.update([name for name, _ in hits])
        return [finding for name, finding in hits if self.counting.is_chosen(name)]

    def hold(self, finding: Finding, make: Callable[[], Any]) -> None:
        """Keep what `make` gives. Each finding draws a lot, and the highest are the sample."""
        self.total += 1
        lot, held = self._random.random() if self.sample else -self.total, self._held
        is_full = len(held) == self.sample
        if not is_full or lot > held[0][0]:
            entry = (lot, self.total, self._rank(finding), make())
            (heapq.heapreplace if is_full else heapq.heappush)(held, entry)

    def held(self) -> Iterator[Any]:
        """A sample stays in the order drawn, so that any first part of it is random too."""
        return (entry[-1] for entry in sorted(self._held, key=lambda each: (each[2], -each[0])))

    def _rank(self, finding: Finding) -> float:
        if self.sort == "vividness":  # A word, or a phrase from an earlier model, has only novelty.
            return -(finding.get("vividness") or finding["novelty"] or 0)
        if self.sort != "doubt" or "checked" in finding:
            return 2.0
        target = finding.get("target_confidence") if self._by_target else None
        return finding["score"] * self.counting.confidence(finding) * (target or 1)

    @property
    def drawn(self) -> str:
        """What a sample's rows say of it, which `check` reads back."""
        return f"random {len(self._held)} of {self.total}, seed {self.seed}"

    @property
    def notes(self) -> list[str]:
        unseen = self.counting.unseen([name for name, _ in self._items.most_common()])
        return [
            *(f'--only names "{name}", which was never found.' for name in unseen),
            *self.counting.notes,
        ]
