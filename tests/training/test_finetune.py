import pytest
import spacy
from typer.testing import CliRunner

from spacy_metaphor.analysis import Collection, Document, annotate
from spacy_metaphor.cli import train  # noqa: F401
from spacy_metaphor.cli.app import app
from spacy_metaphor.errors import InputError
from spacy_metaphor.training.own_labels import hold_out

# A study that doesn't count this worn verb, which the bundled model does.
SENTENCES = [
    f"{things} flooded the {place} ."
    for things in ("Complaints", "Calls", "Orders", "Requests")
    for place in ("office", "agency", "council")
]


def test_train_learns_the_users_labels_and_keeps_the_rest(nlp, tmp_path):
    lines = [
        "".join(f"{word}\t{'0' if word == 'flooded' else '_'}\n" for word in sentence.split())
        for sentence in SENTENCES
    ]
    (tmp_path / "labels.conll").write_text("\n".join(lines))
    command = ["train", str(tmp_path / "labels.conll"), "-o", str(tmp_path / "model")]
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    accuracy = {row[0]: row[-1] for row in map(str.split, result.stdout.splitlines()) if row}
    assert (accuracy["before"], accuracy["after"]) == ("0.0", "100.0")

    text = "Letters flooded the bank, so they called the launch off."
    before, after = nlp(text), spacy.load(tmp_path / "model")(text)
    assert before[1]._.is_metaphor and not after[1]._.is_metaphor
    assert [mwe.text for mwe in after._.mwes] == ["called off"]

    with pytest.raises(InputError, match="already exists"):
        CliRunner().invoke(app, command, catch_exceptions=False)


def test_train_learns_a_corrected_domain_and_keeps_the_others(tmp_path):
    sheet, model = tmp_path / "sheet.csv", tmp_path / "model"
    annotate(Collection(Document(text, text) for text in SENTENCES), sheet, rows="phrases")
    sheet.write_text(sheet.read_text("utf-8").replace("METAPHOR,WATER", "METAPHOR,NATURE"), "utf-8")
    CliRunner().invoke(app, ["train", str(sheet), "-o", str(model)], catch_exceptions=False)
    doc = spacy.load(model)("Letters flooded the bank. We must fight inflation.")
    assert [phrase._.metaphor_domain for phrase in doc._.metaphor_phrases] == ["NATURE", "WAR"]


def test_documents_are_held_out_whole_and_by_seed():
    docs = list(spacy.blank("en").pipe("abcdefghij"))
    training, testing = hold_out(docs, 0.2, seed=1)
    assert sorted(training + testing, key=str) == docs and len(testing) == 2
    assert hold_out(docs, 0.2, seed=1) == (training, testing)
    with pytest.raises(InputError, match="at least two"):
        hold_out(docs[:1] * 2, 0.2, seed=1)
