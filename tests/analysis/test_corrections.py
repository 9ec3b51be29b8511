"""A corrected sheet of findings: in counts, in other outputs, and in `check`."""

import json
import shutil
from pathlib import Path

import pytest
import spacy
from spacy.tokens import DocBin

from spacy_metaphor import explain, to_dict
from spacy_metaphor.analysis import Settings, check_sheet, compare, compare_coders
from spacy_metaphor.errors import InputError

from .conftest import TARGETS

pytestmark = pytest.mark.usefixtures("rigged")

RELEASED = Path(__file__).with_name("released")
A = "The economy is drowning in debt. It’s a cold town. Letters flooded us; he slept like a rock."
B = "Prices soared. Our economy is drowning in debt."


@pytest.fixture
def sheet(run, put, rows):
    """Its rows are: drowning in debt, flooded us, like a rock; then drowning in debt."""
    put("texts/a.txt", A)
    put("texts/b.txt", B)
    run("annotate", "texts", "-o", "saved.jsonl")
    run("annotate", "saved.jsonl", "--rows", "phrases", "-o", "sheet.csv")
    return rows("sheet.csv")


@pytest.fixture
def counts(save_rows):
    """Each item's count and how many were checked, which texts and saved findings must agree on."""

    def counts(*sheets, count="domain", unit=None, **settings):
        names = [f"coder-{n}.csv" for n in range(len(sheets))]
        for name, table in zip(names, sheets, strict=True):
            save_rows(name, table)
        settings = Settings(corrections=names, **settings)
        saved, scored = (
            compare(each, count=count, unit=unit, settings=settings)
            for each in ("saved.jsonl", "texts")
        )
        assert saved == scored
        return {row[count]: (row["count"], row["checked"]) for row in saved}

    return counts


def test_her_verdicts_win_and_deleted_rows_stay_the_models(sheet, counts):
    sheet[0]["label"], sheet[2]["domain"] = "0", " my  minerals"
    assert counts(sheet[:3]) == {"WATER": (2, 1), "MY MINERALS": (1, 1)}
    # The words of a rejected phrase go with it, and those of a renamed one follow it.
    assert counts(sheet[:3], unit="words") == {
        "WATER": (3, 0),
        "HEIGHT": (1, 0),
        "MY MINERALS": (1, 0),
    }


def test_an_empty_label_is_no_verdict(sheet, counts):
    sheet[0] |= {"label": "", "domain": "WAR"}
    assert counts(sheet[:2])["WATER"] == (3, 1)


def test_a_changed_target_moves_a_line_into_a_topic(sheet, counts):
    sheet[0] |= {"target": "Debt", "target_domain": "trouble"}
    sheet[1] |= {"target": "town", "target_domain": ""}
    assert counts(sheet, count="target", about="town") == {"town": (1, 1)}
    mappings = counts(sheet, count="mapping")
    assert mappings["TROUBLE is WATER"] == mappings["ECONOMY is WATER"] == (1, 1)
    assert "COMMUNICATION is WATER" not in mappings


def test_none_is_no_target_unless_it_is_the_models_own_word(run, put, rows, counts, monkeypatch):
    monkeypatch.setitem(TARGETS, "none", "PEOPLE")
    put("texts/a.txt", "None was drowning in debt. Letters flooded us.")
    run("annotate", "texts", "-o", "saved.jsonl")
    run("annotate", "saved.jsonl", "--rows", "phrases", "-o", "sheet.csv")
    kept, cleared = rows("sheet.csv")
    assert counts([kept, cleared | {"target": "None"}], count="target") == {"none": (1, 1)}


def test_reworded_and_added_rows(sheet, counts):
    sheet[0]["phrase"] = "drowning"
    added = [
        {"source": "texts/a.txt", "phrase": "It's a COLD town", "domain": "FIRE"},
        sheet[1] | {"phrase": "Letters"},  # A copy of another row.
    ]
    found = counts(sheet + added, count="phrase", threshold=0.99)
    assert found == dict.fromkeys(
        (
            "drowning",
            "it's a cold town",
            "letters",
            "flooded us",
            "like a rock",
            "drowning in debt",
        ),
        (1, 1),
    )


def test_a_sheet_of_words_or_of_idioms(run, put, rows, sheet, counts):
    put("texts/b.txt", f"{B} He spilled the beans.")
    run("annotate", "texts", "-o", "saved.jsonl", "--overwrite")
    run("annotate", "texts", "--all-words", "-o", "words.csv")
    run("annotate", "texts", "--rows", "idioms", "-o", "idioms.csv")
    words = {row["word"]: row for row in rows("words.csv")}
    edited = [words["cold"] | {"label": "1", "domain": "FIRE"}, words["flooded"] | {"label": "no"}]
    found = counts(edited, count="lemma")
    assert found["cold"] == (1, 1) and "flood" not in found
    assert counts(rows("idioms.csv"), count="idiom") == {"spill the beans": (1, 1)}
    assert counts([rows("idioms.csv")[0] | {"label": "0"}], count="idiom") == {}


def test_the_sheet_may_be_sorted_cut_and_saved_otherwise(sheet, counts, save_rows):
    openpyxl = pytest.importorskip("openpyxl")
    sheet[0]["label"], sheet[3]["domain"] = "0", "MONEY"
    expected = counts(sheet)
    kept = ("source", "start", "end", "phrase", "domain", "label", "context_start", "context_end")
    assert counts([{name.upper(): row[name] for name in kept} for row in sheet[::-1]]) == expected
    assert counts([row | {"source": f"C:\\study\\{row['source']}"} for row in sheet]) == expected
    save_rows("excel.csv", sheet, "ascii", ";")
    book = openpyxl.Workbook()
    for cells in (list(sheet[0]), *(list(row.values()) for row in sheet)):
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in cells])
    book.save("excel.xlsx")
    for name in ("excel.csv", "excel.xlsx"):
        table = compare("saved.jsonl", settings=Settings(corrections=name))
        assert {row["domain"]: (row["count"], row["checked"]) for row in table} == expected


def test_a_sheet_from_a_model_that_cut_phrases_otherwise(sheet, counts):
    start = int(sheet[0]["start"]) - len("is ")
    earlier = sheet[0] | {"start": start, "phrase": "is drowning", "end": start + 11}
    assert counts([earlier], count="phrase")["is drowning"] == (1, 1)
    assert counts([earlier | {"label": "0"}])["WATER"] == (2, 0)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"context": "Another text."}, 'data row 2: "flooded us" no longer fits texts/a.txt'),
        ({"phrase": "flooded them"}, 'data row 2: "flooded them" is not in the text'),
        ({"phrase": "a", "context_start": "", "context_end": "", "context": ""}, "occurs 2 times"),
        ({"target": "post"}, 'data row 2: the target "post" is not in the text'),
        ({"phrase": "debt. It’s a cold town. Letters flooded"}, "row 2 and .*row 1 overlap"),
        ({"start": "x"}, "data row 2 has damaged offsets"),
        ({"label": "maybe"}, 'data row 2 has the label "maybe"'),
    ],
)
def test_a_row_that_does_not_fit_is_named(sheet, counts, edit, cause):
    sheet[1] |= edit
    with pytest.raises(InputError, match=cause):
        counts(sheet)


def test_a_text_that_has_changed_is_named(put, sheet):
    put("texts/b.txt", f"Good morning. {B}")
    with pytest.raises(InputError, match=r"sheet\.csv, data row 4: .* no longer fits texts/b\.txt"):
        compare("texts", settings=Settings(corrections="sheet.csv"))


def test_two_sheets_must_agree(sheet, counts):
    assert counts(sheet[:2], sheet[1:])["WATER"] == (3, 3)
    for column, value in (("label", "0"), ("domain", "WAR"), ("target", "town")):
        with pytest.raises(InputError, match=rf"coder-1.csv, data row 1 and .* the {column} of"):
            counts(sheet, [sheet[1] | {column: value}])
    with pytest.raises(InputError, match="overlap"):
        counts(sheet, [sheet[1] | {"phrase": "Letters flooded"}])


def test_rows_for_other_documents_are_named(sheet, put):
    settings = Settings(corrections="sheet.csv")
    notes = compare("texts/a.txt", settings=settings).notes
    assert "sheet.csv has 1 row for other documents: data row 4, texts/b.txt" in notes
    with pytest.raises(InputError, match="none for these"):
        compare(put("c.txt", A), settings=settings)


def test_every_output_takes_corrections_and_the_sheet_is_left_alone(run, sheet, save_rows, rows):
    sheet[0]["label"] = "0"
    save_rows("sheet.csv", [*sheet[:2], {"phrase": "cold town", "domain": "FIRE", "target": "It"}])
    before, options = Path("sheet.csv").read_bytes(), ("--corrections", "sheet.csv")
    expected = ["cold town", "flooded us", "like a rock"]
    for name, inputs in (("scored", "texts"), ("again", "saved.jsonl")):
        for suffix in ("jsonl", "spacy", "conllu", "html"):
            assert not run("annotate", inputs, *options, "-o", f"{name}.{suffix}").failed
        record = json.loads(Path(f"{name}.jsonl").read_text("utf-8").splitlines()[0])
        assert [phrase["text"] for phrase in record["phrases"]] == expected
        doc, _ = DocBin().from_disk(f"{name}.spacy").get_docs(spacy.blank("en").vocab)
        assert [span.text for span in doc._.metaphor_phrases] == expected
        assert doc._.metaphor_phrases[0]._.metaphor_target.text == "It"
        assert to_dict(doc)["phrases"][0]["vividness"] is None
        assert "vividness" not in str(explain(doc._.metaphor_phrases[0]))
        assert [token.text for token in doc._.metaphors] == ["flooded", "rock"]
        assert "PhraseDomain=FIRE|Target=It|" in Path(f"{name}.conllu").read_text("utf-8")
    assert "checked" in run("compare", "again.jsonl").out
    result = run("annotate", "texts", *options, "-o", "sheet.csv", "--overwrite")
    assert "one of the inputs" in result.err and Path("sheet.csv").read_bytes() == before


@pytest.mark.parametrize("command", ["compare", "annotate", "compare --text-column context"])
def test_a_sheet_is_no_corpus(run, sheet, command):
    result = run(*command.split(), "sheet.csv")
    assert result.failed and "--corrections sheet.csv" in result.err


def test_what_release_0_3_saved_still_opens(run, rows, save_rows):
    saved = RELEASED / "findings-0.3.jsonl"
    words = {row["domain"]: row["count"] for row in compare(saved, unit="words")}
    assert (words["WATER"], words["PLANT"], words["VEHICLE"]) == (3, 2, 2)  # As 0.3 counted.
    sheet = rows(shutil.copy(RELEASED / "phrases-0.3.csv", "."))
    sheet[1]["label"], sheet[2]["domain"] = "0", "VEHICLE"
    save_rows("sheet.csv", sheet)
    table = compare(saved, only="water,vehicle", settings=Settings(corrections="sheet.csv"))
    assert [(row["count"], row["checked"]) for row in table] == [(2, 2), (1, 1)]
    assert check_sheet("sheet.csv").others["label"] == (9, 10)
    narrowed = compare(RELEASED / "about-0.3.jsonl", count="lemma")
    assert len(narrowed) == 3 and narrowed.provenance.near == "econom*,inflation"
    for option in ("--about economy", "--count mapping", "--min-vividness 2"):
        assert "has no output for targets" in run("compare", saved, *option.split()).err
    assert "--near" in run("compare", saved, "--about", "economy").err
    assert not run("annotate", saved, "-o", "report.html").failed


def test_check_gives_each_domains_precision(run, sheet, save_rows):
    sheet[0]["label"], sheet[1]["domain"], sheet[3]["target"] = "0", "WAR", "Prices"
    save_rows("sheet.csv", [*sheet, {"phrase": "soared"}])
    found = check_sheet("sheet.csv")
    assert (found.domains["WATER"], found.others["label"]) == ((1, 3), (3, 4))
    assert (found.others["target"], found.added, found.is_random) == ((2, 3), 1, False)
    # statsmodels.stats.proportion.proportion_confint(1, 3, method="wilson")
    assert found.domains["WATER"].estimate == pytest.approx((1 / 3, 0.0615, 0.7923), abs=1e-4)
    out = run("check", "sheet.csv").out
    assert "1 of 3" in out and "0.33 (0.06 to 0.79)" in out and "not a random sample" in out


def test_check_knows_a_random_sample(run, sheet, rows, save_rows):
    run("annotate", "saved.jsonl", "--only", "WATER", "--sample", 2, "-o", "sample.csv")
    assert "are a random sample: 2 of 3 lines" in run("check", "sample.csv").out
    save_rows("sample.csv", rows("sample.csv")[1:])
    assert "2 were drawn, but 1 have a label" in run("check", "sample.csv").out


def test_two_coders(run, sheet, rows, save_rows, counts):
    save_rows("a.csv", [row | {"label": n} for row, n in zip(sheet, "1100", strict=True)])
    sheet[0]["domain"], sheet[3]["label"] = "MONEY", "0"
    save_rows("b.csv", sheet[::-1])
    agreement = compare_coders("a.csv", "b.csv")
    assert agreement["label"] == (3, 4, pytest.approx(0.5))  # (3/4 - 1/2) / (1 - 1/2)
    assert agreement["domain"] == (1, 2, pytest.approx(0))
    assert "3 of 4" in run("check", "a.csv", "b.csv").out
    differing = rows("a-b-disagreements.csv")
    assert [(row["differ_on"], row["domain_2"], row["label"]) for row in differing] == [
        ("domain", "MONEY", ""),
        ("label", sheet[2]["domain"], ""),
    ]
    # Once settled, they are corrections like any other.
    assert counts([differing[0] | {"label": "1", "domain": "MONEY"}])["MONEY"] == (1, 1)
