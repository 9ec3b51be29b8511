"""What the report counts, and that the commands count the same."""

import csv
import random
from collections import Counter

import pytest

from spacy_metaphor.analysis import Collection, Settings, annotate, compare
from spacy_metaphor.analysis.comparing.statistics import interval
from spacy_metaphor.analysis.records import NO_MEANING
from spacy_metaphor.encoding.mwe_tags import CATEGORIES

from .driving import (
    choose,
    column,
    read_csv,
    search,
    shaded,
    sheet,
    slide,
    table,
    totals,
    type_in,
)
from .made_up import FILE, SIDES, STUDY, TEXT, occurrences, record


def listed(saved, rows, only=(), **settings):
    path = saved.with_name("lines.csv")
    chosen = Settings(**{"threshold": 0.5, **settings})
    annotate(saved, path, rows=rows, only=only, settings=chosen, overwrite=True)
    return read_csv(path.read_bytes())


def assert_same_lines(from_page, from_command):
    """The page holds neither the shared folder nor every one of the user's columns."""

    def plain(name, cell):
        if name in ("source", "topic_word"):
            return cell.rpartition("/")[2].lower()
        return cell.removesuffix(".0")

    assert len(from_page) == len(from_command) > 0
    names = list(from_page[0])
    left_out = {"email", "mwe", "mwe_category", "phrase_id"}
    assert names == [name for name in from_command[0] if name not in left_out]
    for ours, theirs in zip(from_page, from_command, strict=True):
        assert {n: plain(n, ours[n]) for n in names} == {n: plain(n, theirs[n]) for n in names}


def test_it_opens_on_mappings_and_each_cell_leads_to_its_lines(report):
    assert report.locator("#panels section:visible").first.get_attribute("id") == "mappings"
    drowning, soared, flooded = map(occurrences, ("drowning", "soared", "flooded us"))
    assert report.locator("#mappings th").all_text_contents()[1:] == ["WATER", "HEIGHT", "All"]
    assert sorted(table(report, "mappings")) == [
        ["MONEY", str(drowning), str(soared), str(drowning + soared)],
        ["PEOPLE", str(occurrences("rock"))],
        ["SPEECH", str(flooded), str(flooded)],
    ]
    for words, count, mapping, target in (
        ("drowning in debt", drowning, "MONEY is WATER", "economy"),
        ("flooded us", flooded, "SPEECH is WATER", "Letters"),
    ):
        report.click(f"#mappings td[title^='{mapping}'] a")
        assert report.text_content("#lines h2") == f"{mapping}: {count} lines"
        assert report.evaluate("document.activeElement.id") == "lines"
        assert report.locator("#lines mark").all_text_contents() == [words] * 12
        assert report.locator("#lines .target").all_text_contents() == [target] * 12
    assert table(report, "lines")[0][2:] == [
        *("Letters 0.90", "SPEECH 0.90", "WATER 0.90", "1.8", "0.99")
    ]
    report.click("#close-lines")
    assert report.is_hidden("#lines") and report.input_value("#domain") == ""


def test_lists_rank_by_vividness_and_doubt_and_give_an_idioms_meaning(report):
    assert report.locator("#phrases mark").all_text_contents() == [
        *("drowning in debt", "like a rock", "flooded us", "spilled the beans", "soared")
    ]
    choose(report, "#phrases-order", "frequent")
    assert report.text_content("#phrases mark") == "soared"
    assert table(report, "idioms")[0][:2] == ["spill the beans", "tell a secret (informal)"]
    report.click("#targets a:has-text('economy')")
    assert f"{occurrences('econom')} lines" in report.text_content("#lines h2")
    for order, first in (
        ("sure", "drowning in debt"),
        ("doubt", "soared"),
        ("fresh", "drowning in debt"),
    ):
        choose(report, "#lines-order", order)
        assert set(report.locator("#lines mark").all_text_contents()) == {first}


@pytest.mark.parametrize("least", [None, 0.6])
def test_its_tables_are_those_of_compare(show, saved, tmp_path, least):
    page = show(*STUDY, group_by="side", min_confidence=0.9)
    assert column(page, "domains") == ["WATER"]
    slide(page, "#confidence", least or 0)
    settings = Settings(threshold=0.5, min_confidence=least)
    for panel, count, options in (
        ("mappings", "mapping", {}),
        ("domains", "domain", {}),
        ("targets", "target", {}),
        ("domains-by-group", "domain", {"by": "side"}),
        ("domains", "domain", {"unit": "words"}),
    ):
        if "unit" in options:
            choose(page, "#unit", "words")
        path = tmp_path / f"{panel}{len(options)}.csv"
        compare(saved, count=count, settings=settings, **options).save(path)
        ours, theirs = sheet(page, panel), read_csv(path.read_bytes())
        figures = [name for name in ("count", "low", "high") if name in ours[0]]
        expected = {(row[count], row.get("side")): row for row in theirs}
        assert len(ours) == len(expected) > 1
        for row in ours:
            other = expected[row[count], row.get("group")]
            assert [float(row[name]) for name in figures] == pytest.approx(
                [float(other.get(name) or other[f"rate_{name}"]) for name in figures], abs=0.01
            )


def test_its_intervals_are_those_of_compare(report):
    chance = random.Random(0)
    cases = [([0] * 6, [90] * 6), ([0] * 5, [0, 9, 9, 9, 9]), ([9, 0, 0, 0, 0], [9, 1, 1, 1, 1])]
    cases += [([each] * 5, [9_000] * 5) for each in (1, 7, 4_000)] + [
        ([1, 0, 0, 0, 0], [2_000] * 5)
    ]
    for size in (4, 5, 6, 30, 500):
        words = [chance.randint(0, 2000) for _ in range(size)]
        cases.append(([chance.randint(0, each // 10) for each in words], words))
    in_page = """cases => cases.map(([counts, sizes]) => {
        const members = sizes.map(words => ({ words }));
        const hits = members.flatMap((doc, i) => Array(counts[i]).fill({ doc }));
        return new Pool(members).tally(hits).range;
    })"""
    found = report.evaluate(in_page, list(map(list, cases)))
    for case, ours in zip(cases, found, strict=True):
        expected = interval(*case)
        assert ours == (expected and pytest.approx(list(expected)))
    assert found[3] == pytest.approx([1.6235 / 4.5, 11.6683 / 4.5], abs=1e-4)  # Poisson's, for 5.


def test_its_filters_and_sheets_are_those_of_annotate(report, saved):
    def check(**settings):
        assert_same_lines(sheet(report, "phrases"), listed(saved, "phrases", **settings))
        counts = {unit: len(listed(saved, unit, **settings)) for unit in ("words", "idioms")}
        assert {"words": totals(report)["flagged"], "idioms": totals(report)["idiom"]} == counts

    check()
    assert_same_lines(sheet(report, "idioms"), listed(saved, "idioms"))
    slide(report, "#threshold", 0.76)
    report.click("#content-only")
    check(threshold=0.76, content_words_only=True)
    report.click("#reset")
    slide(report, "#vividness", 1.5)
    check(min_vividness=1.5)
    topic = "econom*; 'letter', US, inflation"
    type_in(report, "#topic", topic)
    check(min_vividness=1.5, about=topic)
    slide(report, "#vividness", 1)
    choose(report, "#rule", "near")
    check(near=topic)
    choose(report, "#unit", "words")
    choose(report, "#domain", "WATER")
    assert_same_lines(sheet(report, "lines"), listed(saved, "words", "WATER", near=topic))


def test_downloaded_lines_come_back_as_corrections(report, show, tmp_path):
    report.click("#mappings td[title^='MONEY is WATER'] a")
    rows = sheet(report, "lines")[:6]
    rows[0]["label"] = rows[1]["label"] = "0"
    rows[2]["domain"] = "Peril"
    added = {"source": rows[3]["source"], "phrase": "vote", "domain": "WAR"}
    text = next(each["text"] for each in STUDY if each["source"].endswith(added["source"]))
    added["context"] = text[: text.index("vote") + 4]
    path = tmp_path / "corrected.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows([*rows, added])
    page = show(*STUDY, group_by="side", corrections=path)
    mappings = {row["mapping"]: (row["count"], row["checked"]) for row in sheet(page, "mappings")}
    assert mappings["MONEY is WATER"] == (str(occurrences("drowning") - 3), "3")
    assert mappings["MONEY is PERIL"] == ("1", "1")
    assert {row[0]: row[-3] for row in table(page, "domains")}["WATER"] == "3"
    for panel in ("totals", "phrases", "trend", "documents"):
        assert "Checked: 5 of" in page.text_content(f"#{panel}")
    assert "corrections: corrected.csv" in page.text_content("#in-force")
    slide(page, "#threshold", 1)
    expected = listed(tmp_path / "saved.jsonl", "phrases", threshold=1, corrections=path)
    assert len(expected) == 5
    assert_same_lines(sheet(page, "phrases"), expected)


def test_a_group_domain_or_topic_filters_every_panel(report):
    side = SIDES[1]
    report.click(f"#groups a:has-text('{side}')")
    report.click("#domains a:has-text('WATER')")
    type_in(report, "#topic", "econom*, letters")
    drowning, flooded = occurrences("drowning", side), occurrences("flooded us", side)
    count = drowning + flooded
    assert totals(report)["phrase"] == totals(report)["flagged"] == count
    assert dict(table(report, "topic-words")) == {"letters": str(flooded), "economy": str(drowning)}
    assert not table(report, "similes") and not table(report, "idioms")
    assert set(shaded(report)) == {"drowning", "in", "flooded"}
    assert all(side in heading for heading in report.locator("#text h3").all_text_contents())
    assert len(sheet(report, "lines")) == count and len(sheet(report, "freshest")) == drowning
    for name in ("trend", "documents", "commonest-mappings", "targets", "words"):
        assert sum(int(row["count"]) for row in sheet(report, name)) == count
    # The panels that she chooses in keep their other rows.
    assert column(report, "groups", 2)[1] == str(count) != column(report, "groups", 2)[0]
    assert sorted(column(report, "domains")) == ["HEIGHT", "WATER"]
    report.click("#topic-words a:has-text('economy')")
    assert totals(report)["phrase"] == drowning and len(table(report, "topic-words")) == 2
    choose(report, "#target", "SPEECH")
    assert totals(report)["phrase"] == 0


def test_a_chosen_document_filters_every_panel(report):
    chosen, name = STUDY[4], f"{FILE.rpartition('/')[2]}#5"
    report.click(f"#documents a:has-text('{name}')")
    kinds = Counter(phrase["kind"] for phrase in chosen["phrases"])
    idioms = len(chosen["idioms"])
    assert idioms > 1 and totals(report)["word"] == chosen["counts"]["words"]
    counts = {"idioms": idioms, "similes": kinds["SIMILE"], "lines": kinds.total()}
    for panel, count in counts.items():
        assert [row["source"] for row in sheet(report, panel)] == [name] * count
    assert table(report, "groups")[0][:3] == [SIDES[0], "1", str(kinds.total())]
    assert ["soar", str(chosen["lemmas"]["soar"])] in [r[:2] for r in table(report, "words")]
    assert report.locator(".prose").all_text_contents() == [chosen["text"]]
    assert name in report.text_content("#in-force") and len(table(report, "documents")) == 10
    report.click("#chosen-document")
    assert totals(report)["document"] == 24


def test_a_words_share_of_flagged_uses_is_of_one_set_whatever_the_filters(report):
    share = f"{occurrences('flooded us')} of {occurrences('flooded')}"
    choose(report, "#domain", "WATER")
    type_in(report, "#topic", "letters")
    assert table(report, "words") == [["flood", str(occurrences("flooded us")), share]]
    report.click("#words a:has-text('flood')")
    choose(report, "#domain", "HEIGHT")
    assert report.text_content("#lines h2") == f"“flood”: {share} uses flagged"


def test_the_idioms_note_says_when_their_count_follows_the_threshold(report):
    slide(report, "#threshold", 0.8)
    said = f"{occurrences('beans')} uses. The threshold doesn’t apply"
    assert said in report.text_content("#idioms > .note")
    choose(report, "#domain", "WATER")
    assert "0 uses. This filter" in report.text_content("#idioms > .note")
    assert "follows the threshold" in report.text_content("#idioms > .note")


def test_search_finds_every_form_flagged_or_not(report):
    search(report, "Soar, path")
    soared, path = occurrences("soared"), occurrences("path")
    assert f"{soared} of {soared + path} uses flagged" in report.text_content("#lines h2")
    choose(report, "#lines-uses", "unflagged")
    assert {(row["word"], row["label"]) for row in sheet(report, "lines")} == {("path", "0")}
    report.click("#lines tbody a")
    assert report.text_content(":focus") == "path"
    assert "0.15, not flagged" in report.text_content("#detail")
    for typed, written in (("after th*", "after the"), ("#budget",) * 2, ("@mayor",) * 2):
        search(report, typed)
        assert f"0 of {occurrences(written)} uses" in report.text_content("#lines h2")
        assert column(report, "lines", 2)[0].startswith(written)


def test_a_topic_with_no_hits_says_why(report):
    for topic, cause in (
        ("zebra", "No text has"),
        ("Monday", "no phrase has"),
        ("*", "no letters"),
    ):
        type_in(report, "#topic", topic)
        assert cause in report.text_content("#topic-problem")


def test_a_typed_topic_follows_the_parse_as_near_does(show):
    parsed = record("a", "Prices, as everyone who went to the market that week could tell, soared.")
    parsed["metaphors"][0]["linked"] = [(0, len("Prices"))]
    page = show(parsed, near="price, market")
    choose(page, "#unit", "words")
    assert table(page, "topic-words") == [["prices", "1"]]


def test_it_starts_at_the_runs_settings(show):
    page = show(record("a", TEXT), content_words_only=True, min_novelty=0.05, near="path")
    choose(page, "#unit", "words")
    assert shaded(page) == ["drowning"] and page.is_checked("#content-only")
    type_in(page, "#topic", "")
    page.click("#content-only")
    assert shaded(page) == ["flooded", "drowning"]


def test_the_trend_bins_dates(report):
    choose(report, "#trend-period", "10 years")
    choose(report, "#trend-lines", "groups")
    points = [(row["series"], row["period"], row["documents"]) for row in sheet(report, "trend")]
    decades = [("1990–1999", "5"), ("2000–2009", "5"), ("2010–2019", "2")]
    assert sorted(points) == [(side, *decade) for side in SIDES for decade in decades]
    assert report.locator("#trend circle").count() == 6


def test_a_bare_year_among_dates_leaves_the_trend(show):
    dates = ["2020", *(f"2020-0{month}-15" for month in range(1, 7))]
    page = show(*(record(date, "Prices soared.", date=date) for date in dates))
    assert [row["period"] for row in sheet(page, "trend")] == [date[:7] for date in dates[1:]]
    assert "for want of a month: 1 document" in page.text_content("#trend > .note")


def test_the_chosen_word_has_every_detail(show):
    page = show(record("a", f"{TEXT} He spilled the beans."), senses=True)
    page.click("#text mark:text-is('flooded')")
    detail = page.inner_text("#detail")
    assert all(
        part in detail for part in ("Letters 0.90", "SPEECH 0.90", "1.8 of 3", "flood (verb)")
    )
    assert page.locator("#text .target").all_text_contents() == ["Letters"]
    page.click("#text mark:text-is('spilled')")
    assert all(part in page.inner_text("#detail") for part in ("tell a secret", "informal"))
    page.click("#text .mwe")
    assert "Phrasal verb: called … off" in page.text_content("#detail")
    assert not set(page.evaluate("codes => codes.map(plainName)", CATEGORIES)) & set(CATEGORIES)


@pytest.mark.parametrize("has_phrases", [True, False])
def test_earlier_models_give_a_sound_report(show, has_phrases):
    def earlier(each):
        phrases = [{k: v for k, v in p.items() if k not in NO_MEANING} for p in each["phrases"]]
        settings = dict(list(each["settings"].items())[:9])  # As release 0.3 saved them.
        if not has_phrases:
            settings |= {"phrase_threshold": None, "idiom_list": None}
        return each | {"phrases": phrases * has_phrases, "settings": settings}

    page = show(earlier(record("1990 a", TEXT)), earlier(record("1995 b", TEXT)))
    shown = page.locator("#panels section:visible").evaluate_all("all => all.map(each => each.id)")
    assert shown[:2] == ["domains", "phrases" if has_phrases else "freshest"] and "trend" in shown
    assert not {"mappings", "targets"} & set(shown) and ("similes" in shown) == has_phrases
    assert page.is_hidden("#target") and page.is_hidden("#rule") and len(shaded(page)) == 6
    type_in(page, "#topic", "letters")
    assert page.text_content("#lines h2").endswith("near “letters”: 2 lines")


def test_texts_and_their_saved_findings_give_one_report(rigged, page, tmp_path):
    folder = tmp_path / "secret"
    folder.mkdir()
    (folder / "a.txt").write_text(TEXT, "utf-8")
    (folder / "b.pdf").write_text("Not a PDF.")
    annotate(Collection.read(folder), tmp_path / "saved.jsonl")
    tables = []
    for source in (tmp_path / "saved.jsonl", Collection.read(folder)):
        annotate(source, tmp_path / "report.html", senses=False)
        page.goto((tmp_path / "report.html").as_uri())
        tables.append((page.inner_text("#panels"), shaded(page)))
    assert tables[0] == tables[1] and shaded(page) == ["flooded", "drowning", "in"]
    page.click("#left-out summary")
    assert page.inner_text("#left-out").startswith("Left out: 1 file or document\nb.pdf: ")


def test_documents_with_no_words(show):
    page = show(record("a", ""), record("b", "…"))
    search(page, "a")
    page.click("#next")
    slide(page, "#threshold", 0.7)
    assert "0 phrases in 0 words" in page.text_content("#totals")


def test_unflagged_uses_go_by_the_lemmas_that_were_saved(show):
    saw, seen = record("a", "The saw won't cut."), record("b", "We saw who won.")
    saw["lemmas"] = dict.fromkeys(("the", "saw", "will", "not", "cut"), 1)
    page = show(saw, seen)
    for word, document in (("see", "b"), ("win", "b"), ("will", "a")):
        search(page, word)
        assert column(page, "lines") == [document]
