"""The keyboard, the address, and keeping the reader's place."""

import re

import pytest

from .driving import (
    box,
    choose,
    click_in_place,
    column,
    search,
    shaded,
    sheet,
    slide,
    table,
    totals,
    turn,
    type_in,
    wheel,
)
from .made_up import LONG_PHRASE, TEXT, record

STOPS = """[...document.querySelectorAll("a, button, input, select, summary, [tabindex='0']")]
    .filter(node => node.checkVisibility())"""
NOTE_EACH_STOP = """() => {
    window.walk = [];
    addEventListener("keyup", ({ key, target }) => {
        const { top, bottom } = target.getBoundingClientRect();
        const edge = target.closest("header") ? 0 : document.querySelector("header").offsetHeight;
        const isSeen = target.id === "text" ? bottom > edge : top >= edge && bottom <= innerHeight;
        if (key === "Tab") walk.push([stops.indexOf(target), isSeen]);
    });
}"""
# The words at the top of the texts' pane, and where they are in the window.
TOP_LINE = """() => {
    const { left, top } = document.getElementById("text").getBoundingClientRect();
    const { offsetNode: node, offset } = document.caretPositionFromPoint(left + 6, top + 34);
    const before = new Range();
    before.setStart(node.parentNode.closest("article").querySelector(".prose"), 0);
    before.setEnd(node, offset);
    return [node.parentNode.closest("article").querySelector("h3 a").text, `${before}`.length];
}"""


def test_the_text_and_its_controls(show):
    page = show(record("a.txt", TEXT))
    assert page.text_content(".prose") == TEXT
    assert shaded(page) == ["flooded", "drowning", "in"]
    assert page.locator("#text .fresh").all_text_contents() == ["drowning"]
    assert page.locator("#text .mwe").all_text_contents() == ["called", "off"]
    assert "".join(page.locator("#text .phrase").all_text_contents()) == "flooded us"
    assert "1 phrase in 15 words" in page.text_content("#totals")
    page.click("#content-only")
    slide(page, "#threshold", 0.1)
    assert shaded(page) == ["flooded", "drowning", "path"]
    choose(page, "#unit", "words")
    assert table(page, "documents") == [["a.txt", "15", "2,000", "Read"]]
    page.click("#reset")
    assert shaded(page) == ["flooded", "drowning", "in"]
    assert page.is_hidden("#trend") and page.is_hidden("#groups")


def test_tab_walks_the_whole_page_and_back_with_the_focus_in_sight(report):
    search(report, "soar")
    report.reload()
    count = report.evaluate(f"(window.stops = {STOPS}).length")
    report.evaluate(NOTE_EACH_STOP)
    for key in ["Tab"] * count + ["Shift+Tab"] * (count - 1):
        report.keyboard.press(key)
    there_and_back = [*range(count), *reversed(range(count - 1))]
    assert count > 150 and report.evaluate("walk") == [[stop, True] for stop in there_and_back]


def test_lists_lead_to_lines_and_lines_to_the_text_by_keyboard(show):
    page = show(record("a", "Plain words. " * 700), record("b", TEXT), record("c", TEXT))
    page.press("#freshest tbody a", "Enter")
    assert page.text_content(":focus") == "drowning"
    page.press("#words a:has-text('flood')", "Enter")
    assert column(page, "lines") == ["b", "c"]
    choose(page, "#unit", "words")
    page.press("#lines tbody a", "Enter")
    for key, word in (("n", "drowning"), ("n", "in"), ("p", "drowning")):
        page.keyboard.press(key)
        assert page.text_content(":focus") == word
    page.click("#previous")
    assert page.text_content("#selected") == "flooded"
    page.keyboard.press("Escape")
    assert not page.locator("#selected").count()
    page.press("#words summary", "Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    assert page.text_content(":focus") == "Download" and page.is_hidden("#words .downloads div")


def test_tables_can_be_sorted_paged_and_filtered(report, saved):
    choose(report, "#groups-order", "count")
    uses = list(map(int, column(report, "groups", 2)))
    choose(report, "#groups-order", "rate")
    rates = [float(rate.replace(",", "")) for rate in column(report, "groups", 3)]
    assert uses == sorted(uses, reverse=True) and rates == sorted(rates, reverse=True)
    report.click("#documents [aria-label='Next page']")
    assert column(report, "documents")[0].endswith("#11")
    report.click("#documents [aria-label='Previous page']")
    choose(report, "#documents-order", "dense")
    rates = [float(rate.replace(",", "")) for rate in column(report, "documents", -2)]
    assert rates == sorted(rates, reverse=True)
    for typed, count in (("oppos", 10), ("x703", 1), ("debat c", 10), ("secret", 0), ("#12", 1)):
        type_in(report, "#find", typed)
        assert len(table(report, "documents")) == count
    report.click("#documents a:has-text('Read')")
    assert report.evaluate(TOP_LINE.replace("34", "90"))[0].endswith("#12")
    assert not re.search("home/secret|private@", saved.with_suffix(".html").read_text("utf-8"))


def test_the_address_holds_the_state(report, browser):
    report.click("#words a:has-text('soar')")
    turn(report, "lines", 5)
    lines = table(report, "lines")
    report.click("#lines tbody a")
    report.go_back()
    assert report.input_value("#lines .pager input") == "5" and table(report, "lines") == lines
    assert 0 <= box(report, "#lines")["y"] < 800 and not report.locator("#selected").count()
    report.go_forward()
    before = totals(report)
    report.press("#threshold", "End")
    report.go_back()
    assert totals(report) == before and report.input_value("#threshold") == "0.5"
    slide(report, "#threshold", 0.87)
    after = totals(report)
    report.goto("about:blank")
    report.go_back()
    other = browser.new_page()
    other.goto(report.url)
    for page in (report, other):
        for _ in range(2):
            assert totals(page) == after != before and page.input_value("#threshold") == "0.87"
            assert table(page, "lines") == lines and page.text_content("#selected") == "soared"
            page.reload()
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
    assert report.url == start and totals(report)["phrase"]


def test_a_shared_link_opens_at_its_lines_and_what_does_not_fit_is_passed_over(report):
    address, before = report.url, totals(report)
    report.goto("about:blank")
    report.goto(f"{address}#lemma=soar")
    lines = box(report, "#lines")
    assert box(report, "header")["height"] < lines["y"] <= 800 - lines["height"]
    names = ("threshold", "group", "domain", "target", "unit", "rule", "doc", "trend-period")
    report.goto(f"{address}#{'=x&'.join(names)}=x&word=1e9&at=.5&vividness=9")
    assert totals(report) == before and report.locator("#trend circle").count()


@pytest.mark.parametrize("filter_by", ["domain", "topic"])
def test_no_setting_moves_the_passage_being_read(show, filter_by):
    filler = "Nothing happened on the day, or on any other. " * 25
    sentences = ["Prices soared.", "Letters flooded us.", "The economy is drowning in debt."]
    page = show(*(record(f"{n}", f"{sentences[n % 3]} {filler}" * 2) for n in range(30)))
    if filter_by == "domain":
        choose(page, "#domain", "WATER")
    else:
        type_in(page, "#topic", "letters, economy")
    page.click("#reader [aria-label='Next page']")
    wheel(page, "#text", 1000 if page.text_content("#text mark") == "flooded" else 200)
    place, line = box(page, "#reader"), page.evaluate(TOP_LINE)
    open_page = page.locator(".prose").all_text_contents()
    # At 0.9 her document has no hit, and at 1 none has.
    for change in (
        lambda: click_in_place(page, "#content-only"),
        lambda: slide(page, "#threshold", 0.9),
        lambda: slide(page, "#vividness", 2),
        lambda: slide(page, "#threshold", 1),
    ):
        change()
        assert page.locator(".prose").all_text_contents() == open_page
        assert page.evaluate(TOP_LINE) == line
        assert box(page, "#reader")["y"] == pytest.approx(place["y"], abs=1)
    for change in (page.reload, lambda: click_in_place(page, "#reset"), page.reload):
        change()
        page.wait_for_timeout(300)
        name, offset = page.evaluate(TOP_LINE)
        assert name == line[0] and abs(offset - line[1]) < 130  # Within a line.
        assert box(page, "#reader")["y"] == pytest.approx(place["y"], abs=1)


def test_even_a_list_that_is_empty_for_a_while_keeps_its_page(report):
    search(report, "drown, soar")
    choose(report, "#lines-uses", "flagged")
    turn(report, "lines", 3)
    turn(report, "documents", 2)
    for threshold in (0.99, 0.87):
        slide(report, "#threshold", threshold)
    pages = [report.input_value(f"#{name} .pager input") for name in ("lines", "documents")]
    assert pages == ["3", "2"]


@pytest.mark.parametrize("width", [390, 1024])
def test_next_stays_under_the_pointer_and_its_word_in_sight(report, width):
    report.set_viewport_size({"width": width, "height": 700})
    report.click("#documents a:has-text('Read')")
    place, words = box(report, "#next"), set()
    for _ in range(20):
        report.mouse.click(place["x"] + 5, place["y"] + 5)
        words.add(report.evaluate("state.word"))
    assert len(words) == 20 and box(report, "#next") == place
    assert report.evaluate("document.activeElement.id") == "next"
    word = box(report, "#selected")
    on_top = f"document.elementFromPoint({word['x'] + 3}, {word['y'] + word['height'] - 3}).id"
    assert report.evaluate(on_top) == "selected" and report.is_visible("#detail dl")
    report.click("#close-detail")
    assert report.is_hidden("#detail dl")


def test_a_long_document_is_drawn_a_page_at_a_time_with_its_own_chart(show):
    text = "\n\n".join([TEXT] * 200)
    page = show(record("one", text), record("two", text))
    seen, charts = [], set()
    for _ in range(int(page.get_attribute("#reader .pager input", "max"))):
        seen += page.locator(".prose").all_text_contents()
        for article in page.locator("article").all():
            name = article.locator("h3").text_content().split()[0]
            charts.add((name, article.locator("svg").get_attribute("aria-label")))
        page.press("#reader [aria-label='Next page']", "Enter")
    assert len(seen) > 4 and "".join(seen) == text * 2
    assert charts == {(name, f"Phrases along {name}") for name in ("one", "two")}
    assert sum(int(row["count"]) for row in sheet(page, "text article:last-child")) == 200


def test_no_name_phrase_or_rate_is_cut_or_pushed_out(show):
    sides = ["x" * 150, "a name of many words " * 8, "short"]
    text = f"Prices {LONG_PHRASE}. He spilled the beans."
    page = show(*(record(f"{n}", text, side=sides[n % 3]) for n in range(18)), group_by="side")
    choose(page, "#domain", "HEIGHT")
    cut = """nodes => nodes.filter(node => {
        const right = each => each.getBoundingClientRect().right;
        return right(node) > Math.min(right(node.closest('td')), right(node.closest('.body'))) + 1;
    }).map(node => node.textContent)"""
    for width in (1280, 1024, 1440, 390):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.locator("td:is(.name, .figure, .heat) > *, td mark").evaluate_all(cut) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_right_to_left_text_leaves_its_line_in_order(show):
    page = show(record("a", "שלום 12 Prices soared עולם, \u202ewe said."))
    lefts = """cell => [...cell.querySelectorAll('a > span')[0].childNodes].map(node => {
        const range = new Range();
        range.selectNode(node);
        return range.getBoundingClientRect().left;
    })"""
    found = page.locator("#phrases td.context").evaluate(lefts)
    assert len(found) == 5 and found == sorted(found)
    assert "\u202e" not in page.text_content("#phrases")


def test_dark_mode(report):
    colours = (
        "['color', 'backgroundColor'].map(c => +getComputedStyle(document.body)[c].match(/\\d+/))"
    )
    ink, paper = report.evaluate(colours)
    report.emulate_media(color_scheme="dark")
    dark_ink, dark_paper = report.evaluate(colours)
    assert max(ink, dark_paper) < 50 and min(paper, dark_ink) > 200
