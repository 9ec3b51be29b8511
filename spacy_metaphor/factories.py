"""Everything that a config can name. Every `Language()` imports this module, so keep it light."""

from dataclasses import dataclass

from spacy.language import Language
from spacy.util import registry

from .components.base import Scorer, WordModel
from .components.detector import MetaphorDetector
from .components.losses import MetaphorLoss
from .components.mwe_tagger import MWETagger
from .components.scorers import score_metaphors, score_mwes
from .models import architectures, papers  # noqa: F401
from .terms import add_sources
from .training import annotated, registered  # noqa: F401


@Language.factory(
    "metaphor_detector",
    assigns=[
        "token._.is_metaphor",
        "token._.metaphor_score",
        "token._.metaphor_novelty",
        "token._.metaphor_domain",
        "token._.lemma",
        "token._.word_class",
        "doc._.metaphor_phrases",
        "doc._.figures",
    ],
    default_config={
        "architecture": None,
        "threshold": None,
        "phrase_threshold": None,
        "content_words_only": False,
        "domains": None,
        "replace_domains": False,
        "spans_key": None,
        "threads": None,
        "model": {"@architectures": "spacy_metaphor.Bundled.v1", "task": "metaphor"},
        "loss": {"@losses": "spacy_metaphor.MetaphorLoss.v2"},
        "scorer": {"@scorers": "spacy_metaphor.metaphor_scorer.v1"},
    },
    default_score_weights={"spans_metaphor_f": 1.0},
)
def make_metaphor_detector(
    nlp: Language,
    name: str,
    model: WordModel,
    architecture: str | None,
    threshold: float | None,
    phrase_threshold: float | None,
    content_words_only: bool,
    domains: str | None,
    replace_domains: bool,
    spans_key: str | None,
    threads: int | None,
    loss: MetaphorLoss,
    scorer: Scorer | None,
) -> MetaphorDetector:
    """Flag metaphorical words, and find their phrases, targets and domains: see `doc._.figures`.

    architecture: the bundled head that scores words. "misnet" is the default; "gcn" needs a parser
        and an mwe_tagger before the detector.
    threshold, phrase_threshold: from 0 to 1, where lower finds more. None is the model's own.
    content_words_only: flag only nouns, verbs, adjectives and adverbs.
    domains: a file of your own source domains, which extends ours unless `replace_domains`.
    spans_key: also write the flagged words to this span group.
    threads: None for all cores. Use 1 with `n_process`.
    """
    add_sources(nlp.meta)
    return MetaphorDetector(
        nlp,
        model,
        name,
        architecture=architecture,
        threshold=threshold,
        phrase_threshold=phrase_threshold,
        content_words_only=content_words_only,
        domains=domains,
        replace_domains=replace_domains,
        spans_key=spans_key,
        threads=threads,
        loss=loss,
        scorer=scorer,
    )


@Language.factory(
    "mwe_tagger",
    assigns=["token._.mwe", "token._.mwe_category", "doc._.mwes", "doc._.idioms"],
    default_config={
        "idioms": None,
        "spans_key": None,
        "threads": None,
        "model": {"@architectures": "spacy_metaphor.Bundled.v1", "task": "mwe"},
        "scorer": {"@scorers": "spacy_metaphor.mwe_scorer.v1"},
    },
    default_score_weights={"spans_mwe_f": 1.0},
)
def make_mwe_tagger(
    nlp: Language,
    name: str,
    model: WordModel,
    idioms: str | list[str] | None,
    spans_key: str | None,
    threads: int | None,
    scorer: Scorer | None,
) -> MWETagger:
    """Find idioms and verbal multiword expressions: see `doc._.idioms` and `doc._.mwes`.

    idioms: more idioms to look for, as dictionary forms or a file of them.
    spans_key: also write the expressions to this span group.
    threads: None for all cores. Use 1 with `n_process`.
    """
    add_sources(nlp.meta)
    return MWETagger(
        nlp, model, name, idioms=idioms, spans_key=spans_key, threads=threads, scorer=scorer
    )


registry.losses("spacy_metaphor.MetaphorLoss.v2")(MetaphorLoss)


@registry.losses("spacy_metaphor.MetaphorLoss.v1")
@dataclass(frozen=True)
class _StoredLoss(MetaphorLoss):
    """Lets release 0.3's pipelines load: their configs hold a weight that is no longer read."""

    hard_label_weight: float = 1.0


@registry.scorers("spacy_metaphor.metaphor_scorer.v1")
def make_metaphor_scorer() -> Scorer:
    return score_metaphors


@registry.scorers("spacy_metaphor.mwe_scorer.v1")
def make_mwe_scorer() -> Scorer:
    return score_mwes
