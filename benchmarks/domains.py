"""How often the lexicon gives a marked metaphor the source domain that its labellers chose.

    python benchmarks/domains.py lcc-domains/dev.jsonl.xz

Each line has a "text", the "span" of its metaphor in characters, and a "domain". The span counts
as a phrase whether or not the model finds it, and no domain counts as wrong.
"""

import argparse
import json
import lzma
import time
from collections import Counter
from pathlib import Path

import spacy

from spacy_metaphor.attributes import Phrase, get_phrases, has_phrases, read_column
from spacy_metaphor.components.domains import assign_domains
from spacy_metaphor.lexicons.domains import DomainLexicon, read_domains
from spacy_metaphor.pipelines import load_pipeline

NONE = "(none)"


def domain_of(lexicon: DomainLexicon, doc: spacy.tokens.Doc, start: int, end: int) -> str:
    span = doc.char_span(start, end, alignment_mode="expand")
    scores = read_column(doc, "metaphor_score")
    if len(span) > 1:
        marked = Phrase(span.start, span.end, "METAPHOR", 1.0)
        return assign_domains(lexicon, doc, [], [marked], scores)[1][0].domain or NONE
    found, _ = assign_domains(lexicon, doc, [span.start], phrases_of(doc), scores)
    return found.get(span.start, NONE)


def phrases_of(doc: spacy.tokens.Doc) -> list[Phrase]:
    spans = get_phrases(doc) if has_phrases(doc) else []
    return [Phrase(span.start, span.end, span.label_, 1.0) for span in spans]


def print_accuracy(pairs: list[tuple[str, str]], confusions: int) -> None:
    right = sum(gold == ours for gold, ours in pairs)
    given = sum(ours != NONE for _, ours in pairs)
    print(f"{len(pairs):,} metaphors: {right / len(pairs):.1%} right")
    print(f"{given / len(pairs):.1%} have a domain, and {right / given:.1%} of those are right")
    print("\n| Labelled | Ours | Count |\n|---|---|---|")
    for (gold, ours), count in Counter(p for p in pairs if p[0] != p[1]).most_common(confusions):
        print(f"| {gold} | {ours} | {count} |")


def print_speed(lexicon: DomainLexicon, docs: list[spacy.tokens.Doc]) -> None:
    jobs = [
        (doc, [t.i for t in doc._.metaphors], phrases_of(doc), read_column(doc, "metaphor_score"))
        for doc in docs
    ]
    for name in ("first pass", "second pass"):
        start = time.process_time()
        for job in jobs:
            assign_domains(lexicon, *job)
        each = (time.process_time() - start) / sum(map(len, docs))
        print(f"Lookup, {name}: {each * 1e6:.2f} microseconds a token")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path, help="A .jsonl or .jsonl.xz file.")
    parser.add_argument("--model", help="A pipeline in place of the bundled one.")
    parser.add_argument("--domains", type=Path, help="A lexicon in place of ours.")
    parser.add_argument("--confusions", type=int, default=10)
    args = parser.parse_args()
    with (lzma.open if args.path.suffix == ".xz" else open)(args.path, "rb") as file:
        rows = [json.loads(line) for line in file]
    lexicon = DomainLexicon(read_domains(args.domains) if args.domains else (), replace=True)
    start = time.process_time()
    lexicon.domains_of("besieged", "VERB", "besiege")
    print(f"Loading: {(time.process_time() - start) * 1e3:.0f} ms")
    docs = list(load_pipeline(args.model).pipe(row["text"] for row in rows))
    print_speed(lexicon, docs)
    ours = [domain_of(lexicon, doc, *row["span"]) for row, doc in zip(rows, docs, strict=True)]
    print_accuracy(list(zip((row["domain"] for row in rows), ours, strict=True)), args.confusions)


if __name__ == "__main__":
    main()
