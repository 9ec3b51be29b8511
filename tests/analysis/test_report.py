"""The report, driven in a real browser."""

import os
import shutil
import statistics
from types import SimpleNamespace

import pytest
from playwright.sync_api import sync_playwright

from spacy_metaphor.analysis import Collection, Document, Settings, annotate
from spacy_metaphor.analysis.report import writer
from spacy_metaphor.lexicon import Sense

pytestmark = pytest.mark.usefixtures("rigged")

TEXT = "🙂 Letters flooded us, so we called the launch off.\n\nWe are drowning in this path."
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def show(browser, tmp_path, monkeypatch):
    """Opens the report on some documents. A script error or a request fails the test."""
    flood = Sense("flood", "VERB", "the river flooded a field", "cover with water")
    dictionary = SimpleNamespace(basic_sense={"flooded": flood}.get)
    monkeypatch.setattr(writer, "load_wordnet", lambda: dictionary)
    page, problems = browser.new_page(), []
    page.on("pageerror", problems.append)
    page.on("request", lambda r: r.url.startswith("file:") or problems.append(r.url))

    def show(*documents, **options):
        annotate(Collection(documents), tmp_path / "report.html", **options)
        page.goto((tmp_path / "report.html").as_uri())
        return page

    yield show
    page.close()
    assert not problems


def shaded(page):
    return page.locator("#text mark").all_text_contents()


def table(page, name):
    rows = page.locator(f"#{name} tbody tr").all()
    return [[cell for cell in row.locator("td").all_text_contents() if cell] for row in rows]


def test_the_text_and_its_controls(show):
    page = show(Document("a.txt", TEXT))
    assert page.text_content("#text p") == TEXT
    assert shaded(page) == ["flooded", "drowning", "in"]
    assert page.locator("#text .fresh").all_text_contents() == ["drowning"]
    assert page.locator("#text .mwe").all_text_contents() == ["called", "off"]
    assert page.text_content("#text .gap") == " the launch "
    assert "3 metaphors in 16 words" in page.text_content("#totals")
    page.check("#content-only")
    page.fill("#threshold", "0.1")
    assert shaded(page) == ["flooded", "drowning", "path"]
    page.fill("#threshold", "0.9")
    assert table(page, "documents") == [["a.txt", "16", "6.3"]]
    page.click("#reset")
    assert shaded(page) == ["flooded", "drowning", "in"]


def test_it_starts_at_the_runs_settings(show):
    page = show(Document("a", TEXT), settings=Settings(content_words_only=True, min_novelty=0.2))
    assert shaded(page) == ["drowning"] and page.is_checked("#content-only")


def test_markup_stays_text(show):
    markup = "</script><script>document.title='ran'</script><!-- <b>soared</b> $script"
    page = show(Document(markup, markup, {markup: markup}), group_by=markup)
    assert page.title() == "Metaphor report"
    assert page.text_content("#text p") == table(page, "groups")[0][0] == markup


def test_group_intervals_take_the_document_as_the_unit(show):
    counts = [1, 2, 2, 4, 6]
    big = [Document(f"{n}", "soared " * n + "day " * (10 - n), {"side": "big"}) for n in counts]
    page = show(*big, Document("x", "Prices soared"), Document("y", ""), group_by="Side")
    # For documents of one length, this is the textbook interval for a mean.
    margin = 2.776 * statistics.stdev(10 * n for n in counts) / 5**0.5
    assert table(page, "groups") == [
        ["(none)", "2", "50.0", "too few"],
        ["big", "5", "30.0", f"{30 - margin:.1f} to {30 + margin:.1f}"],
    ]


def test_lists_lead_to_lines_and_lines_to_the_text_by_keyboard(show):
    page = show(Document("a", "Plain words. " * 2_000), Document("b", TEXT), Document("c", TEXT))
    assert table(page, "lemmas")[0] == ["flood", "2"]
    page.press("#freshest .link", "Enter")
    assert page.text_content(":focus") == "drowning"
    page.press("#lemmas .link", "Enter")
    assert [row[0] for row in table(page, "lines")] == ["b", "c"]
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    detail = page.text_content("#detail")
    assert "0.95" in detail and "dictionary’s suggestion" in detail and "cover with water" in detail
    for key, word in (("n", "drowning"), ("n", "in"), ("p", "drowning")):
        page.keyboard.press(key)
        assert page.text_content(":focus") == word


def test_a_long_document_is_drawn_a_page_at_a_time(show):
    text = "\n\n".join([TEXT] * 300)
    page = show(Document("book", text))
    assert page.locator("#along i").count() > 6
    seen = [page.text_content("#text p")]
    for _ in range(int(page.get_attribute("#pages input", "max")) - 1):
        page.press("#pages [aria-label='Next page']", "Enter")
        seen.append(page.text_content("#text p"))
    assert len(seen) > 2 and "".join(seen) == text


def test_dark_mode(show):
    page = show(Document("a", TEXT))
    colours = (
        "['color', 'backgroundColor'].map(c => +getComputedStyle(document.body)[c].match(/\\d+/))"
    )
    ink, paper = page.evaluate(colours)
    page.emulate_media(color_scheme="dark")
    dark_ink, dark_paper = page.evaluate(colours)
    assert max(ink, dark_paper) < 50 and min(paper, dark_ink) > 200
