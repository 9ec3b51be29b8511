"""The settings that saved findings can still take: stricter limits, a topic and a lexicon."""

from pathlib import Path

from ...errors import InputError
from ..records import Record, keep_about, keep_metaphors
from ..settings import Provenance, Settings
from ..topics import Topic
from .relabelling import Relabeller

AGAIN = "Annotate the texts again with it, or give compare the texts themselves."


class Adjuster:
    """Makes a record what `annotate` would have saved with the `wanted` settings as well."""

    def __init__(self, path: Path, saved: Provenance, wanted: Settings) -> None:
        _refuse_what_needs_scoring(path, saved, wanted)
        self.provenance = saved._replace(
            threshold=max(saved.threshold, wanted.threshold or 0),
            min_novelty=saved.min_novelty if wanted.min_novelty is None else wanted.min_novelty,
            content_words_only=saved.content_words_only or wanted.content_words_only,
        )
        self._is_stricter = self.provenance != saved
        # A saved score is rounded down, perhaps to below the threshold that it passed.
        self._least = self.provenance.threshold * (self.provenance.threshold > saved.threshold)
        self.topic: Topic | None = None
        if wanted.about is not None and saved.about is None:
            self.topic = Topic(wanted.about)
            self.provenance = self.provenance._replace(about=wanted.about)
        self._relabel: Relabeller | None = None
        if wanted.domains:
            self._relabel = Relabeller(wanted.domains, wanted.replace_domains, saved.domain_lexicon)
            self.provenance = self.provenance._replace(domain_lexicon=self._relabel.lexicon.name)

    def __call__(self, record: Record) -> Record:
        if self._relabel:
            record = self._relabel(record)
        if self._is_stricter:
            record = keep_metaphors(record, list(filter(self._is_counted, record["metaphors"])))
        return keep_about(record, self.topic) if self.topic else record

    def _is_counted(self, word: Record) -> bool:
        wanted = self.provenance
        if wanted.min_novelty is not None and word["novelty"] is None:
            raise InputError("The saved words have no novelty, so --min-novelty can't be used.")
        return (
            word["score"] >= self._least
            and (word["content_word"] or not wanted.content_words_only)
            and (wanted.min_novelty is None or word["novelty"] >= wanted.min_novelty)
        )


def _refuse_what_needs_scoring(path: Path, saved: Provenance, wanted: Settings) -> None:
    is_possible = {
        "model": saved.model.endswith(f"({Path(wanted.model or '').name})"),
        "idioms": False,
        "phrase_threshold": wanted.phrase_threshold == saved.phrase_threshold,
        "about": saved.about in (None, wanted.about),
        "threshold": (wanted.threshold or 0) >= saved.threshold,
        "min_novelty": saved.min_novelty is None or (wanted.min_novelty or 0) >= saved.min_novelty,
    }
    for name, possible in is_possible.items():
        if (value := getattr(wanted, name)) is not None and not possible:
            option, old = f"--{name.replace('_', '-')}", getattr(saved, name, None)
            scored = "scored already" if old is None else f"scored with {option} {old}"
            raise InputError(
                f"{path} was {scored}, so it lacks what {option} {value} needs. {AGAIN}"
            )
