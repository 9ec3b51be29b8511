"""Encodings, languages, pipes and failing disks."""

import io
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_metaphor.analysis import Collection, annotate
from spacy_metaphor.cli.inputs import checked_language
from spacy_metaphor.errors import InputError
from spacy_metaphor.reading.opening import open_text

CASES = Path(__file__).with_name("cases")
FRENCH = (
    "Les prix ont flambé au printemps, et les plaintes ont inondé le bureau du ministre, "
    "qui a aussitôt attaqué le projet."
)
posix = pytest.mark.skipif(os.name != "posix", reason="needs pipes and resource limits")


def text_of(source, **options):
    collection = Collection.read([source], **options)
    assert not collection.errors
    (document,) = collection
    return document.text


@given(st.integers(0, 20), st.sampled_from("£é’—\xa0"), st.sampled_from(["utf-8", "utf-8-sig"]))
def test_a_stray_byte_spoils_nothing(place, stray, encoding):
    text = "It’s a “flood”—of cafés."
    content = text[:place].encode(encoding) + stray.encode("cp1252") + text[place:].encode()
    with open_text(io.BytesIO(content)) as file:
        assert file.read() == text[:place] + stray + text[place:]


@pytest.mark.parametrize("word", ["Wałęsa", "Москва", "北京", "ﬁrst", "🔥"])
def test_a_stray_byte_beside_other_scripts(put, word):
    assert text_of(put("a.txt", f"See {word} for ".encode() + b"\xa35")) == f"See {word} for £5"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(put, monkeypatch, encoding):
    monkeypatch.setattr("spacy_metaphor.reading.opening._SAMPLE_BYTES", 100)
    text = "Plain words. " * 20 + "It’s a café."
    assert text_of(put("a.txt", text, encoding)) == text


def test_windows_text_that_is_partly_valid_utf8(put):
    text = "The “CAFÉ” sank; JOSÉ’S too."
    assert text_of(put("a.txt", text, "cp1252")) == text


@pytest.mark.parametrize(
    "text", ["Use snake_case and/or MAX_SIZE, as he/she likes.", "UK/US EU/UK TCP/IP", "[1] A note"]
)
def test_prose_is_not_taken_for_markup(put, text):
    assert text_of(put("a.txt", text)) == text


def test_a_long_text_in_an_unknown_language_is_left_out(put):
    syllables = [first + last for first in "kmnptw" for last in "aiu"]
    words = ("".join(random.Random(seed).choices(syllables, k=3)) for seed in range(200))
    (error,) = Collection.read(put("a.txt", " ".join(words))).errors
    assert "it is not English" in error


def test_documents_plainly_not_in_english_are_left_out_and_named(put):
    kept = [
        "Les prix ont flambé.",
        "Apples, pears, flour, sugar, eggs, butter, milk, salt, oregano, basil, pasta, risotto.",
        f"{FRENCH} " + "That is what the minister said, and they have not forgotten it. " * 3,
    ]
    chinese = "春天物价飞涨，投诉像洪水一样涌进了部长的办公室。"
    files = put("a.tsv", "\n".join(["text", *kept, FRENCH])), put("b.txt", chinese)
    collection = Collection.read(files)
    assert [document.text for document in collection] == kept
    row, file = collection.errors
    assert "a.tsv#4: it is not English" in row and "b.txt: it is not English" in file
    assert len(Collection.read(files, language="any")) == 5
    assert text_of(put("c.txt", FRENCH), language="fr") == FRENCH


@posix
@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("mixed-encoding.txt", None),
        ("talk.srt", None),
        ("minutes.pdf", None),
        ("page-break.docx", None),
        ("truncated.jsonl", None),
        ("qualtrics.csv", "Q1"),
    ],
)
def test_pipes_and_streams_give_what_the_file_gives(name, column):
    expected = text_of(CASES / name, text_column=column)
    with subprocess.Popen(["cat", CASES / name], stdout=subprocess.PIPE) as cat:
        assert text_of(f"/dev/fd/{cat.stdout.fileno()}", text_column=column) == expected
    assert text_of(io.BytesIO((CASES / name).read_bytes()), text_column=column) == expected


@posix
def test_a_pipe_in_a_folder_is_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "a.txt")
    assert "a.txt" in Collection.read(tmp_path).warnings[0]


@pytest.mark.parametrize("name", ["page-break.docx", "minutes.pdf"])
def test_damage_anywhere_gives_a_text_or_an_error(put, name):
    content, chance = (CASES / name).read_bytes(), random.Random(0)
    failed = 0
    for place in chance.sample(range(len(content)), 15):
        damaged = content[:place] + chance.randbytes(40) + content[place + 90 :]
        collection = Collection.read(put(name, damaged))
        assert len(collection) + len(collection.errors) == 1
        failed += len(collection.errors)
    assert failed or name.endswith(".pdf")  # PDFium mends much.


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the size of files")
def test_a_full_temporary_disk_spares_the_files_that_fit(put):
    import resource

    big = b"The plan sank. " * 400_000
    files = [put("a.txt", "First"), put("b.txt", big), io.BytesIO(big), put("c.txt", "Last")]
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1_000_000, limits[1]))
    try:
        collection = Collection.read(files)
        texts = [document.text for document in collection]
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert texts == ["First", "Last"]
    assert ["TMPDIR" in error for error in collection.errors] == [True, True]


@pytest.mark.parametrize("gap", ["\n\n", " "])
def test_long_stretches_of_another_language_are_named(put, gap):
    english = ["That is what the minister said, and they have not forgotten it. " * 5] * 30
    mixed = gap.join([*english[:10], *[FRENCH] * 12, *english[10:]])
    files = put("a.txt", mixed), put("b.txt", gap.join([FRENCH, *english]))
    collection = Collection.read(files)
    (note,) = collection.warnings
    assert len(collection) == 2 and "a.txt: about 1" in note and 'looks like "fr"' in note
    assert not Collection.read(files, language="any").warnings


@pytest.mark.parametrize("command", [["annotate"], ["compare"], ["sample", "-o", "sheet.csv"]])
def test_the_language_is_the_models(rigged, run, put, command):
    put("a.txt", FRENCH)
    put("b.txt", "Prices soared.")
    refused = run(*command, "a.txt", "--language", "fr")
    assert refused.failed and 'The model reads "en"' in refused.err
    assert not run(*command, "a.txt", "b.txt", "--language", "any").failed
    assert not run(*command, "b.txt", "--language", "EN-GB", "--overwrite").failed


def test_a_model_of_another_language_sets_the_language(put, monkeypatch):
    with pytest.raises(InputError, match='The model reads "en"'):
        annotate(Collection.read(put("a.txt", FRENCH), language="fr"))
    monkeypatch.setattr("spacy_metaphor.pipelines.load_pipeline", lambda name: spacy.blank("fr"))
    assert checked_language(None, "french-model") == "fr"
    with pytest.raises(InputError, match='The model reads "fr"'):
        checked_language("en", "french-model")
