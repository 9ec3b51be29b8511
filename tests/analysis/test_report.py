"""The report, driven in a real browser. Most tests share one report, on a rigged model."""

import csv
import json
import math
import os
import random
import re
import shutil
import statistics
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import sync_playwright
from pypdfium2 import PdfDocument

from spacy_metaphor.analysis import Collection, Document, Settings, annotate
from spacy_metaphor.analysis.comparing.statistics import interval
from spacy_metaphor.analysis.records.words import Words
from spacy_metaphor.analysis.report import writer
from spacy_metaphor.analysis.writing.spreadsheet import escape
from spacy_metaphor.encoding.mwe_tags import CATEGORIES
from spacy_metaphor.lexicons.senses import Sense

TEXT = "🙂 Letters flooded us, so we called the launch off.\n\nWe are drowning in this path."
SENTENCES = [
    "The economy is drowning in debt.",
    "Prices soared after the vote.",
    "Letters flooded us, and the economies soared.",
    "She stood like a rock on that path.",
    "He spilled the beans about inflation.",
    "Nothing happened on Monday.",
]
FILE = "home/secret/minutes-of-the-council-and-of-all-its-committees-as-finally-approved.csv"
SIDES = ("government", "opposition-benches")
SPEECHES = Path(__file__).parents[2] / "examples" / "speeches"
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def study():
    chance = random.Random(0)
    return [
        Document(
            f"{FILE}#{n + 1}",
            " ".join(chance.choices(SENTENCES, k=chance.randint(15, 30))),
            {
                "id": f"X{700 + n}",
                "Title": f"Débat {chr(65 + n)}",
                "side": SIDES[n % 2],
                "year": str(1990 + n),
                "email": "private@example.org",
            },
        )
        for n in range(24)
    ]


def occurrences(word, side=None):
    return sum(d.text.count(word) for d in study() if side in (None, d.columns["side"]))


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser):
    """A script error or a request fails the test."""
    page, problems = browser.new_page(viewport={"width": 1440, "height": 900}), []
    page.set_default_timeout(20_000)
    page.on("pageerror", problems.append)
    page.on("request", lambda r: r.url.startswith(("file:", "blob:")) or problems.append(r.url))
    yield page
    page.close()
    assert not problems


@pytest.fixture
def show(page, tmp_path):
    def show(*documents, **options):
        annotate(Collection(documents), tmp_path / "report.html", **{"senses": False, **options})
        page.goto((tmp_path / "report.html").as_uri())
        return page

    return show


@pytest.fixture(scope="module")
def shared_path(tmp_path_factory):
    return tmp_path_factory.mktemp("report") / "study.html"


@pytest.fixture
def report(page, shared_path, rigged):
    if not shared_path.exists():
        annotate(Collection(study()), shared_path, group_by="side", senses=False)
    page.goto(shared_path.as_uri())
    return page


def shaded(page):
    return page.locator("#text mark").all_text_contents()


def table(page, name):
    cells = "rows => rows.map(row => [...row.cells].map(c => c.textContent).filter(Boolean))"
    return page.locator(f"#{name} tbody tr").evaluate_all(cells)


def column(page, name, index=0):
    return [row[index] for row in table(page, name)]


def download(page, panel, kind):
    page.click(f"{panel} summary")
    with page.expect_download() as waiting:
        page.click(f"{panel} .downloads button:text-is('{kind}')")
    return waiting.value.path().read_bytes()


def sheet(page, name):
    return list(csv.DictReader(download(page, f"#{name}", "CSV").decode("utf-8-sig").splitlines()))


def turn(page, name, number):
    page.fill(f"#{name} .pager input", str(number))
    page.press(f"#{name} .pager input", "Enter")


def search(page, word):
    page.click("#search")
    page.keyboard.press("Control+a")
    page.keyboard.type(f"{word}\n")


def box(page, selector):
    return page.locator(selector).first.bounding_box()


def click_in_place(page, selector):
    """As a person does. Playwright's own click scrolls first."""
    place = box(page, selector)
    page.mouse.click(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)


def totals(page):
    found = re.findall(r"([\d,]+) (?:[A-Z]+ )?([a-z]+?)s?\b", page.text_content("#totals"))
    return {noun: int(number.replace(",", "")) for number, noun in reversed(found)}


def test_the_text_and_its_controls(show, rigged):
    page = show(Document("a.txt", TEXT))
    assert page.text_content(".prose") == TEXT
    assert shaded(page) == ["flooded", "drowning", "in"]
    assert page.locator("#text .fresh").all_text_contents() == ["drowning"]
    assert page.locator("#text .mwe").all_text_contents() == ["called", "off"]
    assert "".join(page.locator("#text .phrase").all_text_contents()) == "flooded us"
    assert "3 metaphors in 15 words" in page.text_content("#totals")
    page.check("#content-only")
    page.fill("#threshold", "0.1")
    assert shaded(page) == ["flooded", "drowning", "path"]
    page.check("#phrases-only")
    assert shaded(page) == ["flooded"]
    assert table(page, "documents") == [["a.txt", "15", "667"]]
    page.click("#reset")
    assert shaded(page) == ["flooded", "drowning", "in"]
    assert page.is_hidden("#trend") and page.is_hidden("#groups")


def test_it_starts_at_the_runs_settings(show, rigged):
    settings = Settings(content_words_only=True, min_novelty=0.05, about="path")
    page = show(Document("a", TEXT), settings=settings)
    assert shaded(page) == ["drowning"] and page.is_checked("#content-only")
    page.fill("#topic", "")
    page.uncheck("#content-only")
    assert shaded(page) == ["flooded", "drowning"]


def test_it_opens_on_domains_and_phrases(report):
    assert report.locator("#panels h2").all_text_contents()[:2] == ["Source domains", "Phrases"]
    water, height = occurrences("drowning") + occurrences("flooded"), occurrences("soared")
    uses = {row[0]: row[2] for row in table(report, "domains")}
    assert uses == {"WATER": str(water), "HEIGHT": str(height)}
    assert report.locator("#phrases mark").all_text_contents() == ["drowning in debt", "flooded us"]
    assert report.locator("#similes mark").all_text_contents() == ["like a rock"]
    assert table(report, "idioms")[0][::2] == ["spill the beans", str(occurrences("beans"))]


def test_a_group_domain_or_topic_filters_every_panel(report):
    side = SIDES[1]
    report.click(f"#groups a:has-text('{side}')")
    report.click("#domains a:has-text('WATER')")
    report.fill("#topic", "econom*")
    drowning, flooded = occurrences("drowning", side), occurrences("flooded", side)
    count = drowning + flooded
    assert totals(report)["metaphor"] == totals(report)["phrase"] == count
    assert sorted(column(report, "words", 1)) == sorted(f"{n} of {n}" for n in (drowning, flooded))
    assert sorted(table(report, "topic-words")) == [
        ["economies", str(flooded)],
        ["economy", str(drowning)],
    ]
    assert not table(report, "similes") and not table(report, "idioms")
    assert set(shaded(report)) == {"drowning", "flooded"}
    assert all(side in heading for heading in report.locator("#text h3").all_text_contents())
    assert len(sheet(report, "lines")) == count and len(sheet(report, "freshest")) == drowning
    for name in ("trend", "documents", "phrases"):
        assert sum(int(row["count"]) for row in sheet(report, name)) == count
    # The panels that she chooses in keep their other rows.
    assert [int(row["count"]) for row in sheet(report, "groups")][1] == count
    assert dict(zip(column(report, "domains"), column(report, "domains", 2), strict=True)) == {
        "WATER": str(count),
        "HEIGHT": str(flooded),
    }
    report.click("#topic-words a:has-text('economy')")
    assert totals(report)["metaphor"] == drowning


@pytest.mark.parametrize(
    ("topic", "cause"),
    [("zebra", "No text has"), ("Monday", "no metaphor is"), ("*", "no letters")],
)
def test_a_topic_with_no_hits_says_why(report, topic, cause):
    report.fill("#topic", topic)
    assert cause in report.text_content("#topic-problem")


def test_search_finds_every_form_flagged_or_not(report):
    search(report, "Soar, path")
    soared, path = occurrences("soared"), occurrences("path")
    assert f"{soared} of {soared + path} uses flagged" in report.text_content("#lines h2")
    report.select_option("#lines-uses", "unflagged")
    assert {(row["text"], row["flagged"]) for row in sheet(report, "lines")} == {("path", "false")}
    report.click("#lines tbody a")
    assert report.text_content(":focus") == "path"
    assert "0.15, not flagged" in report.text_content("#detail")
    search(report, "after th*")
    assert f"0 of {occurrences('after the')} uses" in report.text_content("#lines h2")


def test_the_trend_bins_dates(report):
    report.select_option("#trend-period", "10 years")
    report.select_option("#trend-lines", "groups")
    points = [(row["series"], row["period"], row["documents"]) for row in sheet(report, "trend")]
    decades = [("1990–1999", "5"), ("2000–2009", "5"), ("2010–2019", "2")]
    assert sorted(points) == [(side, *decade) for side in SIDES for decade in decades]
    assert report.locator("#trend circle").count() == 6


def test_group_intervals_take_the_document_as_the_unit(show, rigged):
    counts = [1, 2, 2, 4, 6]
    big = [Document(f"{n}", "soared " * n + "day " * (10 - n), {"side": "big"}) for n in counts]
    page = show(*big, Document("x", "Prices soared"), Document("y", ""), group_by="Side")
    # For documents of one length, this is the textbook interval for a mean.
    margin = 2.776 * statistics.stdev(1000 * n for n in counts) / 5**0.5
    assert table(page, "groups") == [
        ["(none)", "2", "1", "5,000", "too few"],
        ["big", "5", "15", "3,000", f"{3000 - margin:,.0f}–{3000 + margin:,.0f}"],
    ]


def test_the_pages_intervals_are_those_of_compare(report):
    chance = random.Random(0)
    cases = [([0] * 6, [90] * 6), ([0] * 5, [0, 9, 9, 9, 9]), ([9, 0, 0, 0, 0], [9, 1, 1, 1, 1])]
    for size in (4, 5, 6, 30, 500):
        words = [chance.randint(0, 2000) for _ in range(size)]
        cases.append(([chance.randint(0, each // 10) for each in words], words))
    in_page = """cases => cases.map(([counts, sizes]) =>
        tally(sizes.map((words, index) => ({ words, index })), counts).range)"""
    for case, found in zip(cases, report.evaluate(in_page, list(map(list, cases))), strict=True):
        expected = interval(*case)
        assert found == (expected and pytest.approx(list(expected)))


def test_the_address_holds_the_state(report, browser):
    report.click("#words a:has-text('soar')")
    turn(report, "lines", 5)
    lines = table(report, "lines")
    report.click("#lines tbody a")
    place = report.text_content("#text")
    report.go_back()
    assert report.input_value("#lines .pager input") == "5" and table(report, "lines") == lines
    assert 0 <= box(report, "#lines")["y"] < 900 and not report.locator("#selected").count()
    report.go_forward()
    before = totals(report)
    report.fill("#threshold", "0.87")
    after = totals(report)
    report.go_back()
    assert totals(report) == before != after and report.input_value("#threshold") != "0.87"
    report.go_forward()
    report.goto("about:blank")
    report.go_back()
    other = browser.new_page()
    other.goto(report.url)
    for page in (report, other):
        for _ in range(2):
            assert totals(page) == after and page.input_value("#threshold") == "0.87"
            assert table(page, "lines") == lines and page.text_content("#selected") == "soared"
            page.reload()
    assert report.locator(".prose").first.text_content() in place
    other.close()


def test_a_long_drag_is_one_step_in_the_history(report):
    start, slider = report.url, box(report, "#threshold")
    left, middle = slider["x"], slider["y"] + slider["height"] / 2
    report.mouse.move(left + 10, middle)
    report.mouse.down()
    report.mouse.move(left + slider["width"], middle, steps=10)
    report.mouse.up()
    assert report.evaluate("location.hash") == "#threshold=1"
    report.go_back()
    assert report.url == start and totals(report)["metaphor"]


def test_a_shared_link_opens_at_its_lines(report):
    address = f"{report.url}#lemma=soar"
    report.goto("about:blank")
    report.goto(address)
    assert 0 < box(report, "#lines")["y"] - box(report, "header")["height"] < 20


def test_an_address_that_does_not_fit_is_passed_over(report):
    before = totals(report)
    report.goto(report.url + "#threshold=x&group=y&domain=z&word=1e9&section=.5&trend-period=w")
    assert totals(report) == before and report.locator("#trend circle").count()


def test_prints_and_downloads_state_the_settings_and_hold_all_rows(report):
    report.fill("#threshold", "0.8")
    report.check("#content-only")
    stated = "Threshold 0.80 · content words only"
    assert len(table(report, "documents")) == 10
    rows = sheet(report, "documents")
    assert [(row["threshold"], row["content_words_only"]) for row in rows] == [("0.8", "true")] * 24
    picture = " ".join(ElementTree.fromstring(download(report, "#documents", "SVG")).itertext())
    assert stated in picture and picture.count("approved.csv#") == 24
    for name in ("trend", "domains-by-group"):
        assert download(report, f"#{name}", "PNG").startswith(b"\x89PNG")
    report.evaluate(
        "addEventListener('beforeprint', () => (window.seen = document.body.innerText))"
    )
    report.pdf()
    printed = report.evaluate("seen")
    assert set(re.findall(r"Threshold [\d.]+ · [a-z ]+[a-z]", printed)) == {stated}
    assert all(f"approved.csv#{n}\t" in printed for n in range(1, 25))
    assert len(table(report, "documents")) == 10
    report.evaluate("window.print = () => {}")
    report.click("#groups summary")
    report.click("#groups button:text-is('Print')")
    (alone,) = PdfDocument(report.pdf())
    printed = alone.get_textpage().get_text_range()
    assert stated in printed and "Metaphors by side" in printed and "Source domains" not in printed


def test_the_pages_settings_count_as_the_commands_do(show, tmp_path):
    """On the real model, whatever it finds."""
    documents = list(Collection.read(SPEECHES))[:5]
    extra = "🙂 The US spilled the beans. Cities flood us with the cost-of-living storm.\n\nİs it?"
    documents.append(Document("extra", extra))

    def saved(**settings):
        path = tmp_path / "saved.jsonl"
        annotate(Collection(documents), path, settings=Settings(**settings), overwrite=True)
        return list(map(json.loads, path.read_text("utf-8").splitlines()))

    def check(records):
        counts = sum((Counter(record["counts"]) for record in records), Counter())
        shown = Counter(totals(page))
        assert shown["metaphor"] == counts["metaphors"] > 0 and shown["idiom"] == counts["idioms"]
        assert shown["phrase"] + shown["simile"] == counts["phrases"]

    page = show(*documents)
    scores = [word["score"] for record in saved(threshold=0.1) for word in record["metaphors"]]
    # The score that rounding would most easily carry over a step of the slider.
    nearest = max((score for score in scores if score < 0.98), key=lambda score: 100 * score % 1)
    threshold = math.ceil(100 * nearest) / 100
    page.fill("#threshold", str(threshold))
    check(saved(threshold=threshold))
    page.fill("#threshold", "0.2")
    page.check("#content-only")
    check(saved(threshold=0.2, content_words_only=True))
    page.uncheck("#content-only")
    about = "budget, rent*, US, city; cost of living, 'the town', *ing"
    page.fill("#topic", about)
    check(records := saved(threshold=0.2, about=about))
    expected = [(w["word"], w["topic"].lower()) for record in records for w in record["metaphors"]]
    assert [(row["text"], row["topic_word"]) for row in sheet(page, "lines")] == expected


def test_a_typed_topic_follows_the_parse_as_about_does(show, rigged, monkeypatch):
    text = "Prices, as everyone who went to the market that week could tell, soared."
    monkeypatch.setattr(Words, "links", lambda *_: {"linked": [[0, len("Prices")]]})
    page = show(Document("a", text))
    page.fill("#topic", "price, market")
    assert table(page, "topic-words") == [["prices", "1"]]


def test_controls_leave_everything_in_its_place(report):
    search(report, "drown, soar")
    report.select_option("#lines-uses", "flagged")
    turn(report, "lines", 3)
    turn(report, "documents", 2)
    report.evaluate("scrollTo(0, document.body.scrollHeight)")
    place = box(report, "#reader")
    report.locator("#text").evaluate("pane => (pane.scrollTop = 300)")
    click_in_place(report, "#content-only")
    assert report.locator("#text").evaluate("pane => pane.scrollTop") == 300
    assert report.is_checked("#content-only") and box(report, "#reader") == place
    # Even a list that is empty for a while keeps its page.
    for threshold in ("0.99", "0.87"):
        report.fill("#threshold", threshold)
        assert box(report, "#reader")["y"] == pytest.approx(place["y"], abs=1)
    pages = [report.input_value(f"#{name} .pager input") for name in ("lines", "documents")]
    assert pages == ["3", "2"]


@pytest.mark.parametrize("width", [390, 1024])
def test_next_stays_under_the_pointer_and_its_word_in_sight(report, width):
    report.set_viewport_size({"width": width, "height": 700})
    report.evaluate("scrollTo(0, document.body.scrollHeight)")
    report.evaluate("document.getElementById('reader').scrollIntoView()")
    place, words = box(report, "#next"), set()
    for _ in range(25):
        report.mouse.click(place["x"] + 5, place["y"] + 5)
        words.add(report.evaluate("state.word"))
    assert len(words) == 25 and box(report, "#next") == place
    assert report.evaluate("document.activeElement.id") == "next"
    word = box(report, "#selected")
    on_top = f"document.elementFromPoint({word['x'] + 3}, {word['y'] + word['height'] - 3}).id"
    assert report.evaluate(on_top) == "selected" and report.is_visible("#detail dl")
    report.click("#close-detail")
    assert report.is_hidden("#detail dl")


def test_lists_lead_to_lines_and_lines_to_the_text_by_keyboard(show, rigged):
    page = show(Document("a", "Plain words. " * 700), Document("b", TEXT), Document("c", TEXT))
    page.press("#freshest tbody a", "Enter")
    assert page.text_content(":focus") == "drowning"
    page.press("#words a:has-text('flood')", "Enter")
    assert column(page, "lines") == ["b", "c"]
    page.press("#lines tbody a", "Enter")
    for key, word in (("n", "drowning"), ("n", "in"), ("p", "drowning")):
        page.keyboard.press(key)
        assert page.text_content(":focus") == word


def test_the_document_filter_matches_what_the_rows_show(report, shared_path):
    for typed, count in (("oppos", 12), ("x703", 1), ("debat", 24), ("#12", 1), ("secret", 0)):
        report.fill("#find", typed)
        assert report.evaluate("documentsPanel.sheet.rows.length") == count
    assert not re.search("secret|private@", shared_path.read_text("utf-8"))


def test_a_long_document_is_drawn_a_page_at_a_time_with_its_own_chart(show, rigged):
    text = "\n\n".join([TEXT] * 200)
    page = show(Document("one", text), Document("two", text))
    seen, charts = [], set()
    for _ in range(int(page.get_attribute("#reader .pager input", "max"))):
        seen += page.locator(".prose").all_text_contents()
        for article in page.locator("article").all():
            name = article.locator("h3").text_content().split()[0]
            charts.add((name, article.locator("svg").get_attribute("aria-label")))
        page.press("#reader [aria-label='Next page']", "Enter")
    assert len(seen) > 4 and "".join(seen) == text * 2
    assert charts == {(name, f"Metaphors along {name}") for name in ("one", "two")}
    assert sum(int(row["count"]) for row in sheet(page, "text article:last-child")) == 600


@pytest.mark.parametrize("width", [390, 1024, 1440])
def test_names_are_never_cut(report, width):
    report.set_viewport_size({"width": width, "height": 800})
    search(report, "soar")
    cut = """cells => cells.filter(cell => {
        const right = node => node.getBoundingClientRect().right;
        return right(cell.firstChild) > Math.min(right(cell), right(cell.closest('.body'))) + 1;
    }).map(cell => cell.textContent)"""
    assert report.locator("td.name, td.source").evaluate_all(cut) == []
    assert report.evaluate("document.documentElement.scrollWidth") <= width


def test_a_copied_table_has_a_line_for_each_row(report):
    search(report, "soar")
    copy = "table => { getSelection().selectAllChildren(table); return `${getSelection()}` }"
    for each in report.locator("table").all():
        lines = each.evaluate(copy).strip("\n").split("\n")
        assert len(lines) == each.locator("tr").count()
        assert len({line.count("\t") for line in lines}) == 1


def test_words_that_only_the_slider_flags_have_every_detail(show, rigged, monkeypatch):
    senses = {("path", "JOURNEY"): Sense("path", "NOUN", "a garden path", "a way to walk on")}
    monkeypatch.setattr(writer, "has_wordnet", lambda: True)
    monkeypatch.setattr(writer, "basic_sense", lambda lemma, _, domain: senses.get((lemma, domain)))
    page = show(Document("a", TEXT), senses=True)
    page.click("#text mark:text-is('flooded')")
    assert "Basic sense" not in page.text_content("#detail")
    page.fill("#threshold", "0.1")
    page.click("#text mark:text-is('path')")
    detail = page.text_content("#detail")
    assert all(part in detail for part in ("JOURNEY", "Novelty", "path (noun): a way to walk on"))
    page.click("#text .mwe")
    assert "called … off (phrasal verb)" in page.text_content("#detail")
    assert not set(page.evaluate("codes => codes.map(plainName)", CATEGORIES)) & set(CATEGORIES)


def test_users_text_stays_text(show, rigged):
    markup = "</script><script>document.title='ran'</script><!-- <b>soared</b> $script $texts"
    names = ["=1+1", "@x", " -2+3", "-2", "'+a", 'a;"b",c', "__proto__", markup]
    documents = [Document(name, f"{name} soared\x00\x1b", {markup: name}) for name in names]
    page = show(*documents, group_by=markup)
    assert page.title() == "Metaphor report"
    assert page.locator(".prose").all_text_contents() == [each.text for each in documents]
    assert markup in column(page, "groups")
    assert [row["group"] for row in sheet(page, "documents")] == list(map(escape, names))
    search(page, "soared")
    assert sheet(page, "lines")[0]["left"] == "'=1+1"
    picture = ElementTree.fromstring(download(page, "#lines", "SVG"))
    assert {node.tag.partition("}")[2] for node in picture.iter()} <= {
        *("svg", "g", "rect", "path", "text", "tspan")
    }


def test_a_model_with_no_phrases_gives_a_sound_report(show, version_1):
    page = show(Document("1990 a", TEXT), Document("1995 b", TEXT))
    shown = page.locator("#panels section:visible").evaluate_all("all => all.map(each => each.id)")
    assert shown == ["domains", "freshest", "trend", "words", "documents"]
    assert "phrase" not in page.text_content("#totals") and len(shaded(page)) == 6


def test_documents_with_no_words(show, rigged):
    page = show(Document("a", ""), Document("b", "…"))
    search(page, "a")
    page.click("#next")
    assert "0 metaphors in 0 words, 2 documents" in page.text_content("#totals")


def test_dark_mode(report):
    colours = (
        "['color', 'backgroundColor'].map(c => +getComputedStyle(document.body)[c].match(/\\d+/))"
    )
    ink, paper = report.evaluate(colours)
    report.emulate_media(color_scheme="dark")
    dark_ink, dark_paper = report.evaluate(colours)
    assert max(ink, dark_paper) < 50 and min(paper, dark_ink) > 200
