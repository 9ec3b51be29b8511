"""Working the page as a person does, by keys and clicks alone, and reading what it shows."""

import csv
import io
import re


def type_in(page, selector, words):
    page.click(selector)
    page.keyboard.press("Control+a")
    page.keyboard.press("Delete") if not words else page.keyboard.type(words)


def search(page, words):
    type_in(page, "#search", f"{words}\n")


def turn(page, name, number):
    type_in(page, f"#{name} .pager input", f"{number}\n")


def choose(page, selector, value):
    """With the arrow keys, in the menu's open list."""
    values = page.locator(f"{selector} option").evaluate_all("all => all.map(each => each.value)")
    steps = values.index(value) - values.index(page.input_value(selector))
    page.click(selector)
    for _ in range(abs(steps)):
        page.keyboard.press("ArrowDown" if steps > 0 else "ArrowUp")
    page.keyboard.press("Enter")
    page.wait_for_function(
        "([selector, value]) => document.querySelector(selector).value === value",
        arg=[selector, value],
    )


def slide(page, selector, value):
    """A click near the value, and arrow keys for the rest."""
    least, most, step = (float(page.get_attribute(selector, n)) for n in ("min", "max", "step"))
    place = box(page, selector)
    across = 8 + (place["width"] - 16) * (value - least) / (most - least)
    page.mouse.click(place["x"] + across, place["y"] + place["height"] / 2)
    steps = round((value - float(page.input_value(selector))) / step)
    for _ in range(abs(steps)):
        page.keyboard.press("ArrowRight" if steps > 0 else "ArrowLeft")


def click_in_place(page, selector):
    """Playwright's own click scrolls first."""
    place = box(page, selector)
    page.mouse.click(place["x"] + place["width"] / 2, place["y"] + place["height"] / 2)


def wheel(page, selector, pixels):
    """Scroll with the pointer over something, until the page is at rest."""
    page.hover(selector)
    page.mouse.wheel(0, pixels)
    page.wait_for_timeout(500)


def download(page, panel, kind):
    page.click(f"{panel} summary")
    with page.expect_download() as waiting:
        page.click(f"{panel} .downloads button:text-is('{kind}')")
    return waiting.value.path().read_bytes()


def read_csv(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def sheet(page, name):
    return read_csv(download(page, f"#{name}", "CSV"))


def box(page, selector):
    return page.locator(selector).first.bounding_box()


def shaded(page):
    return page.locator("#text mark").all_text_contents()


def table(page, name):
    cells = "rows => rows.map(row => [...row.cells].map(c => c.textContent).filter(Boolean))"
    return page.locator(f"#{name} tbody tr").evaluate_all(cells)


def column(page, name, index=0):
    return [row[index] for row in table(page, name)]


def totals(page):
    """By their nouns: phrase, flagged (word), word, document, simile and idiom."""
    found = re.findall(r"([\d,]+) ([a-z]+?)s?\b", page.text_content("#totals"))
    return {noun: int(number.replace(",", "")) for number, noun in reversed(found)}
