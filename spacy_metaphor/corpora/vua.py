"""The benchmarks cut from the VUAMC: VUA-18 and VUA Verb (Leong et al. 2018, Gao et al. 2018).

Their CSV files have lost quotation marks, accents and a third of the sentences. So they only say
which words are labelled, and how; the text round those words comes from the XML. Two of
the files are not even valid UTF-8.
"""

import re
from ast import literal_eval
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from pathlib import Path

from spacy.tokens import Doc
from spacy.vocab import Vocab

from ..errors import InputError
from .files import Columns, parse_label, read_rows
from .reference import CorpusWord, Sentence, make_doc
from .vuamc import Text


@dataclass
class BenchmarkWord:
    index: int
    is_metaphor: bool
    pos: str


@dataclass
class BenchmarkSentence:
    """A sentence as a benchmark spells it, and the words that it labels."""

    text_id: str
    sentence_id: str
    words: list[str]
    targets: list[BenchmarkWord]


def read_vua18(path: Path) -> Iterator[BenchmarkSentence]:
    columns: Columns = {
        "txt_id": str,
        "sen_ix": str,
        "sentence": str.split,
        "label_seq": lambda value: [parse_label(label) for label in literal_eval(value)],
        "pos_seq": literal_eval,
    }
    for text_id, sentence_id, words, labels, tags in read_rows(path, columns, errors="replace"):
        if not len(words) == len(labels) == len(tags):
            raise InputError(
                f"{path}: sentence {sentence_id} of {text_id} has {len(words)} words, "
                f"{len(labels)} labels and {len(tags)} tags."
            )
        targets = [BenchmarkWord(i, labels[i], tags[i]) for i in range(len(words))]
        yield BenchmarkSentence(text_id, sentence_id, words, targets)


def read_vua_verb(path: Path) -> Iterator[BenchmarkSentence]:
    columns: Columns = {
        "text_idx": str,
        "sentence_idx": str,
        "sentence": str.split,
        "verb_idx": int,
        "label": parse_label,
    }
    for text_id, sentence_id, words, index, label in read_rows(path, columns, errors="replace"):
        if not 0 <= index < len(words):
            raise InputError(f"{path}: sentence {sentence_id} of {text_id} has no word {index}.")
        yield BenchmarkSentence(text_id, sentence_id, words, [BenchmarkWord(index, label, "VERB")])


def label_benchmark(rows: Iterable[BenchmarkSentence], texts: dict[str, Text]) -> list[Text]:
    """Copy the texts that the rows come from, labelled on the rows' targets and nowhere else."""
    labelled: dict[str, Text] = {}
    for row in rows:
        if row.text_id not in texts or row.sentence_id not in texts[row.text_id].sentences:
            raise InputError(f"The VUAMC has no sentence {row.sentence_id} in {row.text_id}.")
        if row.text_id not in labelled:
            text = texts[row.text_id]
            sentences = {n: _unlabelled(sentence) for n, sentence in text.sentences.items()}
            labelled[row.text_id] = replace(text, sentences=sentences)
        words = find_words(row.words, labelled[row.text_id].sentences[row.sentence_id])
        for target in row.targets:
            word = words[target.index]
            if word.is_metaphor is None:
                word.is_metaphor, word.pos = target.is_metaphor, target.pos
            else:
                word.repeated_labels += (target.is_metaphor,)
    return [labelled[text_id] for text_id in sorted(labelled)]


def training_texts(
    texts: dict[str, Text], dev: Iterable[BenchmarkSentence], test: Iterable[BenchmarkSentence]
) -> list[Text]:
    """The texts outside the test set, with the XML's labels on all but the dev sentences."""
    test_texts = {row.text_id for row in test}
    dev_sentences = {(row.text_id, row.sentence_id) for row in dev}
    return [
        replace(
            text,
            sentences={
                n: _unlabelled(sentence) if (text.id, n) in dev_sentences else sentence
                for n, sentence in text.sentences.items()
            },
        )
        for text in texts.values()
        if text.id not in test_texts
    ]


def text_docs(texts: Iterable[Text], vocab: Vocab) -> list[Doc]:
    """One Doc a text."""
    return [
        make_doc(vocab, list(text.sentences.values()), id=text.id, genre=text.genre)
        for text in texts
    ]


def sentence_docs(texts: Iterable[Text], vocab: Vocab) -> list[Doc]:
    """One Doc for each sentence that has a label."""
    return [
        make_doc(vocab, [sentence], id=f"{text.id}:{n}", genre=text.genre)
        for text in texts
        for n, sentence in text.sentences.items()
        if any(word.is_metaphor is not None for word in sentence.words)
    ]


def find_words(tokens: Sequence[str], sentence: Sentence) -> list[CorpusWord]:
    """Give each of a benchmark's tokens its own word of the sentence.

    Words that the benchmark runs together ("upto") are merged, and a token that the XML lacks is
    put into the sentence, so that no token goes unscored.
    """
    old = sentence.words
    keys = [None if word.is_truncated else _match_key(word.text) for word in old]
    matcher = SequenceMatcher(None, [_match_key(token) for token in tokens], keys, autojunk=False)
    found: list[CorpusWord] = []
    sentence.words = []
    for _, token_start, token_end, word_start, word_end in matcher.get_opcodes():
        wanted, words = tokens[token_start:token_end], old[word_start:word_end]
        if len(words) > 1 and list(wanted) == ["".join(word.text for word in words)]:
            words = [replace(words[-1], text=" ".join(word.text for word in words))]
        words += [CorpusWord(token) for token in wanted[len(words) :]]
        found += words[: len(wanted)]
        sentence.words += words
    return found


def _match_key(word: str) -> str:
    """What is left of a word in the damaged files. Curly quotes and dashes come to nothing."""
    return re.sub(r"[^ -~]|_|(?<=.)\]|\[(?=.)", "", word)


def _unlabelled(sentence: Sentence) -> Sentence:
    return replace(sentence, words=[replace(word, is_metaphor=None) for word in sentence.words])
