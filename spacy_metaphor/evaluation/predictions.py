"""Run a pipeline over a corpus once, and set its verdicts beside the gold tokens."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain, count, groupby

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..attributes.grammar import read_lemmas
from ..components import gold
from ..components.detector import Detection, MetaphorDetector
from ..components.scorers import judge_gold_tokens
from ..corpora.reference import REPEATS_KEY
from ..corpora.targets import ITEMS_KEY
from ..progress import progress_bar

# Counted in tokens, since a batch of whole texts could take minutes with no sign of progress.
_BATCH_TOKENS = 2500

# A row for each item. Novelty is NaN where the corpus, or the model, has none.
Table = np.recarray
ROW = np.dtype(
    [
        ("doc", np.intp),
        ("token", np.intp),
        ("is_labelled", bool),
        ("text", object),
        ("lemma", object),
        ("found_lemma", object),
        ("pos", object),
        ("genre", object),
        ("truth", bool),
        ("is_repeat", bool),
        ("score", np.float32),
        ("flagged", bool),
        ("true_novelty", np.float32),
        ("novelty", np.float32),
    ]
)


def make_examples(nlp: Language, references: Iterable[Doc]) -> list[Example]:
    """Pair each reference with its raw text, tokenised as a user's would be."""
    return [gold.keep_given_sentence(Example(nlp.make_doc(doc.text), doc)) for doc in references]


def annotate(
    nlp: Language, examples: Sequence[Example], *, skip: Sequence[str] = (), step: str = ""
) -> Iterator[Example]:
    """Run the pipeline, less the skipped pipes, over the examples' predicted Docs.

    step: show progress under this name.
    """
    return chain.from_iterable(annotate_batches(nlp, examples, skip=skip, step=step))


def annotate_batches(
    nlp: Language, examples: Sequence[Example], *, skip: Sequence[str], step: str
) -> Iterator[list[Example]]:
    """The same. Progress also counts the time that the caller spends on each batch."""
    for batch in _shown_batches(examples, step) if step else _batches(examples):
        docs = nlp.pipe((example.predicted for example in batch), disable=skip)
        yield [Example(doc, example.reference) for doc, example in zip(docs, batch, strict=True)]


def _batches(examples: Sequence[Example]) -> Iterator[list[Example]]:
    starts = accumulate(map(len, examples), initial=0)
    return (list(batch) for _, batch in groupby(examples, lambda _: next(starts) // _BATCH_TOKENS))


def _shown_batches(examples: Sequence[Example], step: str) -> Iterator[list[Example]]:
    with progress_bar(step, "tokens", total=sum(map(len, examples))) as bar:
        for batch in _batches(examples):
            yield batch
            bar.update(sum(map(len, batch)))


def labelled(table: Table) -> Table:
    return table[table.is_labelled].view(np.recarray)


def predict_items(
    nlp: Language,
    detector: MetaphorDetector,
    examples: Sequence[Example],
    *,
    skip: Sequence[str] = (),
    step: str = "",
) -> Table:
    """What `nlp.pipe` gives, with the detector's two steps taken apart.

    That shows the novelty of words that are not flagged, and spares models that make a pass for
    each word the words that are no item.
    """
    rows: list[tuple] = []
    numbers = count()
    for batch in annotate_batches(nlp, examples, skip=[*skip, detector.name], step=step):
        docs = [example.predicted for example in batch]
        for example in batch:
            _want_only_items(example)
        outputs = detector.predict(docs)
        detector.set_annotations(docs, outputs)
        for example, output in zip(batch, outputs, strict=True):
            rows += _rows(next(numbers), example, output, detector.threshold)
    return np.array(rows, dtype=ROW).view(np.recarray)


def _unlabelled_items(reference: Doc) -> list[int]:
    labels = gold.get_metaphors(reference)
    return [i for i, *_ in reference.user_data.get(ITEMS_KEY, ()) if np.isnan(labels[i])]


def _want_only_items(example: Example) -> None:
    gold.want_only_labelled(example)
    if items := _unlabelled_items(example.reference):
        predicted, reference = gold.overlaps(example)
        example.predicted.user_data[gold.WANTED_KEY][predicted[np.isin(reference, items)]] = True


def _rows(number: int, example: Example, output: Detection, threshold: float) -> Iterator[tuple]:
    reference = example.reference
    scores, flags = judge_gold_tokens(example, threshold)
    true_novelty = gold.get_novelty(reference)
    novelty = np.full(len(reference), np.nan, dtype=np.float32)
    if output.novelty:
        novelty = gold.to_reference(example, output.novelty)
    labels = gold.get_metaphors(reference)
    targets = [(i, labels[i] >= 0.5, False) for i in np.flatnonzero(~np.isnan(labels)).tolist()]
    targets += [(i, label, True) for i, label in reference.user_data.get(REPEATS_KEY, ())]
    targets += [(i, False, False) for i in _unlabelled_items(reference)]
    lemmas = _found_lemmas(example)
    genre = reference.user_data.get("genre", "")
    for i, truth, is_repeat in targets:
        token = reference[i]
        word = (token.text, token.lemma_.lower(), lemmas.get(i, ""), token.pos_, genre)
        place = (number, i, not np.isnan(labels[i]))
        yield *place, *word, truth, is_repeat, scores[i], flags[i], true_novelty[i], novelty[i]


def _found_lemmas(example: Example) -> dict[int, str]:
    """By gold token. One that spaCy splits, as at a hyphen, is inflected in its last word."""
    doc, lemmas = example.predicted, read_lemmas(example.predicted)
    predicted, reference = (side.tolist() for side in gold.overlaps(example))
    text = doc.text
    return {
        r: (text[example.reference[r].idx : doc[p].idx] + lemmas[p]).lower()
        for p, r in zip(predicted, reference, strict=True)
    }
