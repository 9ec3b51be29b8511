"""Copies, downloads and prints."""

import re
from xml.etree import ElementTree

from pypdfium2 import PdfDocument

from spacy_metaphor.analysis.writing.spreadsheet import escape

from .driving import column, download, search, sheet, slide, table
from .made_up import record

CLIPBOARD = """async () => {
    const [item] = await navigator.clipboard.read();
    const read = async kind => (await item.getType(kind)).text();
    return Promise.all(["text/plain", "text/html"].map(read));
}"""


def copy(page, name):
    page.click(f"#{name} .copy")
    page.wait_for_selector(f"#{name} .copy:text-is('Copied')")
    return page.evaluate(CLIPBOARD)


def printed(page):
    return [each.get_textpage().get_text_range() for each in PdfDocument(page.pdf())]


def test_copy_gives_every_row_under_its_title_and_over_the_settings(report):
    slide(report, "#threshold", 0.8)
    plain, html = copy(report, "documents")
    title, _, heads, *rows, settings = plain.splitlines()
    assert title == "Documents" and heads == "Document\tId or title\tSide\tWords\tRate"
    assert [row.split("\t") for row in rows[:10]] == [r[:-1] for r in table(report, "documents")]
    assert len(rows) == 24 and settings.startswith("Threshold 0.80") and html.count("<tr>") == 25
    assert "period\tseries\tcount" in copy(report, "trend")[0]
    report.click("#documents h2", click_count=3)
    report.click("#documents td.figure", modifiers=["Shift"])
    assert "Download" not in report.evaluate("`${getSelection()}`")


def test_downloads_state_the_settings_and_hold_all_rows(report):
    slide(report, "#threshold", 0.8)
    report.click("#content-only")
    rows = sheet(report, "documents")
    assert [(row["threshold"], row["content_words_only"]) for row in rows] == [("0.8", "true")] * 24
    picture = " ".join(ElementTree.fromstring(download(report, "#documents", "SVG")).itertext())
    assert "Threshold 0.80 · content words only" in picture and picture.count("approved.csv#") == 24
    for name in ("trend", "mappings"):
        assert download(report, f"#{name}", "PNG").startswith(b"\x89PNG")


def test_the_page_prints_as_seen_and_a_panel_says_how_long_it_will_be(report):
    search(report, "soar, drown, rock, spill")
    pages = printed(report)
    assert len(pages) < 10 and re.search(r"Rows 1 to 12 of \d{3}", "".join(pages))
    report.evaluate("window.print = () => {}")  # Its dialog is the browser's.
    report.click("#lines summary")
    announced = int(re.findall(r"\d+", report.text_content("#lines button:has-text('Print')"))[0])
    report.click("#lines button:has-text('Print')")
    pages = printed(report)
    assert 0.6 * announced < len(pages) < 1.4 * announced
    assert "Threshold 0.50" in pages[0] and "Source domains" not in "".join(pages)
    assert "".join(pages).count("HEIGHT") > 100 and len(table(report, "lines")) == 12


def test_users_text_stays_text(show):
    markup = "</script><script>document.title='ran'</script><!-- <b>soared</b> $script $texts"
    names = ["=1+1", "@x", " -2+3", "-2", "'+a", '"a;"b",c', "__proto__", markup]
    records = [record(name, f"{name} soared\x00\x1b", **{markup: name}) for name in names]
    page = show(*records, group_by=markup)
    assert page.title() == "Metaphor report"
    assert page.locator(".prose").all_text_contents() == [each["text"] for each in records]
    assert markup in column(page, "groups")
    assert [row["group"] for row in sheet(page, "documents")] == list(map(escape, names))
    plain, html = copy(page, "documents")
    assert "\n'=1+1\t'=1+1\t" in plain and '\n"""a;""b"",c"\t' in plain and "<script" not in html
    search(page, "soared")
    assert sheet(page, "lines")[0]["left"] == "'=1+1"
    picture = ElementTree.fromstring(download(page, "#lines", "SVG"))
    assert {node.tag.partition("}")[2] for node in picture.iter()} <= {
        *("svg", "g", "rect", "path", "text", "tspan")
    }
