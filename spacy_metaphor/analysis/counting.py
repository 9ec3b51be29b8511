"""What a count counts. `compare` and `annotate` both ask here, so the lines equal the count."""

from collections.abc import Sequence

from ..errors import InputError
from .records import UNITS, Finding, Record
from .settings import Provenance
from .wording import counted

# For each --count: its units, the default first, and the fields that name an item.
ITEMS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "domain": (("phrases", "words", "idioms"), ("domain",)),
    "mapping": (("phrases",), ("target_domain", "domain")),
    "target": (("phrases",), ("target_lemma",)),
    "target-domain": (("phrases",), ("target_domain",)),
    "lemma": (("words",), ("lemma",)),
    "phrase": (("phrases",), ("text",)),
    "idiom": (("idioms",), ("form",)),
    "all": (("words", "phrases", "idioms"), ()),  # One nameless item.
}
IS = " is "
_CONFIDENCES = {
    "domain": "domain_confidence",
    "target_domain": "target_domain_confidence",
    "target_lemma": "target_confidence",
}


class Counting:
    def __init__(
        self, provenance: Provenance, count: str, unit: str | None, only: str | Sequence[str] = ()
    ) -> None:
        self.count = count = count.lower().replace("_", "-").removesuffix("s")
        if count not in ITEMS:
            raise InputError(f"--count is one of {', '.join(ITEMS)}; not {count}.")
        units, self._fields = ITEMS[count]
        self.unit = unit or next(filter(provenance.gives, units), units[0])
        if self.unit not in units:
            raise InputError(f"--count {count} is of {' or '.join(units)}, not of {unit}.")
        provenance.require(self.unit, f"--unit {unit}" if unit else f"--count {count}")
        if count.startswith(("mapping", "target")):
            provenance.require("meanings", f"--count {count}")
        self.only = split_names(only)
        if self.only and count == "all":
            raise InputError("--only chooses among domains, lemmas, phrases or the like, not all.")
        self._least = provenance.min_confidence or 0.0
        self._confidences = [_CONFIDENCES[name] for name in self._fields if name in _CONFIDENCES]
        self._doubtful = 0
        self._wanted = set(map(folded, self.only))

    @property
    def column(self) -> str:
        return self.count.replace("-", "_")

    def name(self, finding: Finding) -> str | None:
        """The item that a finding counts for, if any."""
        parts = [finding[field] for field in self._fields]
        if not all(parts):
            return None
        name = folded(parts[0]) if self.count == "phrase" else IS.join(parts)
        if self._confidences and self.confidence(finding) < self._least:
            self._doubtful += self.is_chosen(name)
            return None
        return name

    def confidence(self, finding: Finding) -> float:
        """In the least sure part of its item's name. What the user has checked is certain."""
        known = (finding.get(name) for name in self._confidences if "checked" not in finding)
        return min((each for each in known if each is not None), default=1.0)

    def hits(self, record: Record) -> list[tuple[str, Finding]]:
        """Each finding that counts, after its item."""
        named = ((self.name(finding), finding) for finding in record[UNITS[self.unit]])
        return [(name, finding) for name, finding in named if name is not None]

    def is_chosen(self, name: str) -> bool:
        return not self._wanted or folded(name) in self._wanted

    @property
    def notes(self) -> list[str]:
        note = (
            f"Left out, since the model's confidence in their {self.count} is under {self._least}: "
            f"{counted(self._doubtful, 'phrase')}. --min-confidence 0 counts them."
        )
        return [note] * bool(self._doubtful)

    def unseen(self, names: Sequence[str]) -> list[str]:
        """Those of `only` that are not among `names`, the commonest first. All is a mistake."""
        known = set(map(folded, names))
        unseen = [name for name in self.only if folded(name) not in known]
        if unseen and unseen == self.only:
            raise InputError(
                f"--only matches nothing: the {self.count} {' or '.join(unseen)} was not "
                f"found. The commonest are: {', '.join(names[:5]) or 'none'}."
            )
        return unseen


def split_names(names: str | Sequence[str]) -> list[str]:
    return list(filter(None, map(str.strip, names.split(",") if isinstance(names, str) else names)))


def folded(name: str) -> str:
    return " ".join(name.lower().replace("’", "'").split())
