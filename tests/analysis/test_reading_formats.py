"""Word, PDF, subtitles, web pages, Markdown, and the exports of Nexis and WhatsApp."""

import ctypes
import io
import random
import textwrap
import zipfile
from itertools import zip_longest
from pathlib import Path

import docx
import openpyxl
import pypdfium2
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_BREAK
from hypothesis import given
from hypothesis import strategies as st
from pypdfium2 import raw

from spacy_metaphor.analysis import Collection
from spacy_metaphor.reading.formats.subtitles import subtitle_text

CASES = Path(__file__).with_name("cases")
STORY = "Prices soared all spring, and the rumour spread like wildfire."


def documents_of(source):
    collection = Collection.read([source], language="any")
    assert not collection.errors
    return [(document.text, document.columns) for document in collection]


def text_of(source):
    ((text, _),) = documents_of(source)
    return text


def test_word_breaks_and_hidden_text(tmp_path):
    document = docx.Document()
    document.styles.add_style("Secret", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    child = document.styles.add_style("Aside", WD_STYLE_TYPE.CHARACTER)
    child.base_style = document.styles["Secret"]
    document.styles.add_style("Note", WD_STYLE_TYPE.PARAGRAPH).font.hidden = True
    paragraph = document.add_paragraph()
    paragraph.add_run("Prices").add_break(WD_BREAK.COLUMN)
    paragraph.add_run("never ").font.hidden = True
    paragraph.add_run("hardly ", "Aside")
    paragraph.add_run("soared", "Secret").font.hidden = False
    document.add_paragraph("A private note", "Note")
    document.save(tmp_path / "a.docx")
    assert text_of(tmp_path / "a.docx") == "Prices\nsoared"


def test_pdf_runs_across_pages_without_their_margins():
    text = text_of(CASES / "minutes.pdf")
    assert text.startswith("A hard year\nPrices soared") and text.endswith("no way out.")
    assert "a long-\nterm cure, and that the\ntown would" in text
    assert "Minutes" not in text and "Page" not in text


def test_a_pdf_without_text_is_named(tmp_path):
    scan = pypdfium2.PdfDocument.new()
    scan.new_page(100, 100)
    scan.save(tmp_path / "scan.pdf")
    (error,) = Collection.read(tmp_path / "scan.pdf").errors
    assert "OCR" in error


def vtt(*cues):
    blocks = (f"id-{i}\n00:0{i}.000 --> 00:0{i}.900 align:start\n{c}" for i, c in enumerate(cues))
    return "WEBVTT\nKind: captions\n\nNOTE a remark\n\n" + "\n\n".join(blocks)


def srt(*cues):
    return "".join(f"{i}\n00:00:0{i},000 --> 00:00:0{i},900\n{c}\n\n" for i, c in enumerate(cues))


@pytest.mark.parametrize("name", ["a.vtt", "a.SRT", "a.txt"])
@pytest.mark.parametrize("form", [vtt, srt])
@pytest.mark.parametrize(
    ("cues", "text"),
    [
        (["<v Al B>We sank</v>", "<v Al B>fast.</v>", "<v Bo>No.</v>"], "We sank fast.\n\nNo."),
        (["al (he/him): We sank", "al (he/him): fast.", "Bo: No."], "We sank fast.\n\nNo."),
        (["Remember: we sank", "in", "1999", "MAN: No."], "Remember: we sank in 1999\n\nNo."),
        (["{\\an8}<i>We</i> &amp; you", "[music] ♪", "(sighs)\nsank"], "We & you sank"),
        (["- We sank.\n- No.", ">> Yes."], "We sank.\n\nNo.\n\nYes."),
        (["we<00:00.500><c> sank</c>", "we sank", "we sank\nso fast"], "we sank so fast"),
        (["No.", "No.", "No."], "No. No. No."),
    ],
)
def test_subtitles_give_what_is_said(put, name, form, cues, text):
    assert text_of(put(name, form(*cues))) == text


@pytest.mark.parametrize(("name", "form"), [("a.srt", srt), ("a.vtt", vtt)])
def test_empty_cues_are_no_damage(put, name, form):
    assert text_of(put(name, form("", "We sank in", "", "1929", ""))) == "We sank in 1929"


def test_untidy_subtitles_lose_nothing(put):
    assert text_of(put("a.srt", srt("We\n\nsank", "fast").replace("\n", " \n"))) == "We sank fast"
    assert text_of(put("a.vtt", vtt(" \nAl\xa0B: We sank", "Al B: fast"))) == "We sank fast"


@pytest.mark.parametrize(
    ("page", "text"),
    [
        (
            "<h1>Debt</h1><p>We <b>s</b>ank\n  &amp; died<br>fast<p>Ok",
            "Debt\n\nWe sank & died\nfast\n\nOk",
        ),
        ("<title>No</title><style>p{}</style><!-- no --><p hidden>No</p>Yes", "Yes"),
        (
            "<header>No</header><nav>No</nav><article><header>Yes</header></article><footer>No",
            "Yes",
        ),
        ("<div>Accept cookies</div><main>Yes<aside>No</aside></main>", "Yes"),
        ("<table><tr><td>We<td>sank</table><pre>so\nfast</pre>", "We\n\nsank\n\nso\nfast"),
        pytest.param("<span>" * 3000 + "Yes", "Yes", id="deep"),
        ("", ""),
    ],
)
def test_web_pages_give_their_prose(put, page, text):
    assert text_of(put("a.html", page)) == text


def test_a_saved_pages_parts_are_not_documents(put, tmp_path):
    put("News.html", "<p>Yes")
    put("News_files/advert.html", "<p>No")
    put("other_files/a.txt", "Too")
    assert [document.text for document in Collection.read(tmp_path)] == ["Yes", "Too"]


def test_markdown_without_code_and_targets(put):
    markdown = (
        "---\ntitle: No\n---\n# Debt\n\nWe **sank** `no` [fast][1].[^a]![no](no.png)\n\n"
        "```\nno\n```\n\n    no\n\n- Up\n- down\n\n[1]: no.html\n\n[^a]: Truly."
    )
    assert text_of(put("a.md", markdown)) == "Debt\n\nWe sank fast.\n\nUp\n\ndown\n\nTruly."
    assert text_of(put("b.md", "- " * 30 + "Deep")) == "Deep"


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("    Prices soared;\n    we *sank*.\n\n    x = f(1)\n", "Prices soared;\nwe sank."),
        ("Up.\n\n~~~\n\nWe sank.\n\n~~~\n\nDown.", "Up.\n\nWe sank.\n\nDown."),
        ("~~~python\nNo.\n~~~\n\n    pip install no\n\nYes", "Yes"),
        ('[Al]: No.\n[Bo]: "Yes"\n\n[a]: https://a.org\n[b]: #top', '[Al]: No.\n[Bo]: "Yes"'),
        ("<div>We &amp; you<!-- no --></div>\n<script>no()</script>\n\nA<br>b", "We & you\n\nA\nb"),
    ],
)
def test_markdown_loses_no_prose(put, markdown, text):
    assert text_of(put("a.md", markdown)) == text


@pytest.mark.parametrize(
    "page",
    [
        "<main></main><div><p>{}</div>",
        "<main><p>Loading article…</main><div hidden><p>{}</p><nav>No</nav></div>",
        "<main hidden>No</main><main><p>{}</main>",
        "<body style='display: none'><p>{}",
        "<div id=root></div><noscript><p>{}</noscript>",
        "<noscript>You need to enable JavaScript to run this app.</noscript><p>{}",
        "<header><a href=/>Home</a><p>{}",
        "<nav><a href=/>Home</a><main><p>{}",
        "<div class=sidebar><p>{}</div><footer>No</footer>",
        "<aside><article><p>{}</article></aside>",
        "<form><title/><textarea/><iframe src='a'/><style /><p>{}</form>",
        "<ul><li><a href=/>Home</a><li><a href=b>World news</a></ul><p>{}",
        "<p><a href=/>Home</a> | <a href=b>News</a><div id=menu>No</div><p>{}<p class=footer>No",
        "<div class=cookie-bar>" + "We use cookies. " * 99 + "</div><p>{}",
        "<p>{}<footer>" + "All rights are reserved. " * 99,
        "<p>{}<aside>" + "No, no. " * 20,
        "<p><a href=a>{}</a>",
        "<dialog><article><p>{}</article></dialog>",
        "<div id=app></div><template><p>{}</p></template>",
        "<template><p>No</p></template><p>{}",
        '<script type="application/ld+json">{{"articleBody": "{}"}}</script><p>Subscribe',
    ],
)
def test_a_page_gives_its_article_and_no_more(put, page):
    assert text_of(put("a.html", page.format(STORY))) == STORY


def test_a_main_part_with_only_the_headline(put):
    assert text_of(put("a.html", f"<main><h1>A b c d</h1></main>{STORY}")) == f"A b c d\n\n{STORY}"


def as_strict(path):
    """The file as Office saves it under "Strict Open XML"."""
    usual, strict = b"http://schemas.openxmlformats.org/", b"http://purl.oclc.org/ooxml/"
    saved = io.BytesIO()
    with zipfile.ZipFile(path) as old, zipfile.ZipFile(saved, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            for kind in (b"wordprocessingml", b"spreadsheetml", b"officeDocument", b"drawingml"):
                content = content.replace(usual + kind + b"/2006", strict + kind)
            new.writestr(name, content)
    path.write_bytes(saved.getvalue())
    return path


def write_word(path, paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    document.save(path)
    return path


def test_strict_open_xml(tmp_path):
    assert text_of(as_strict(write_word(tmp_path / "a.docx", [STORY]))) == STORY
    book = openpyxl.Workbook()
    for cell in ("text", STORY):
        book.active.append([cell])
    book.save(tmp_path / "a.xlsx")
    assert text_of(as_strict(tmp_path / "a.xlsx")) == STORY


def write_pdf(path, pages):
    """Each page is a list of (text, x, y) or (text, x, y, size), in the order of typesetting."""
    pdf = pypdfium2.PdfDocument.new()
    for lines in pages:
        page = pdf.new_page(595, 842)
        for text, x, y, *size in lines:
            line = raw.FPDFPageObj_NewTextObj(pdf, b"Helvetica", *(size or [10]))
            wide = ctypes.create_string_buffer(f"{text}\0".encode("utf-16-le"))
            raw.FPDFText_SetText(line, ctypes.cast(wide, raw.FPDF_WIDESTRING))
            raw.FPDFPageObj_Transform(line, 1, 0, 0, 1, x, y)
            raw.FPDFPage_InsertObject(page, line)
        page.gen_content()
    pdf.save(path)
    return path


def column(seed, x=50, top=740, rows=12):
    chance = random.Random(seed)
    lines = (" ".join(chance.choices(STORY.split(), k=4)) for _ in range(rows))
    return [(line, x, top - 14 * i) for i, line in enumerate(lines)]


def lines_of(*columns):
    return "\n".join(line[0] for lines in columns for line in lines)


@pytest.mark.parametrize("pages", [2, 7])
@pytest.mark.parametrize("typeset_first", [True, False])
@pytest.mark.parametrize(
    "margins",
    [
        lambda n: [("Why not subscribe?", 50, 70), (f"- {n} -", 290, 56)],
        lambda n: [(f"Harbour Review, page {n}.", 50, 800), ("Do not copy!", 400, 800)],
        lambda n: [(f"{part} of the notice.", 50, 120 - 12 * i) for i, part in enumerate("ABCD")],
        lambda n: [(f"Printed for reader {'x' * n}.", 50, 30, 8)],
    ],
)
def test_a_footer_is_no_text(tmp_path, pages, typeset_first, margins):
    bodies = [column(n) for n in range(pages)]
    laid = [margins(n) + b if typeset_first else b + margins(n) for n, b in enumerate(bodies, 1)]
    assert text_of(write_pdf(tmp_path / "a.pdf", laid)) == lines_of(*bodies)


def test_a_footer_on_a_single_page(tmp_path):
    page = [*column(1), ("All rights reserved.", 50, 40)]
    assert text_of(write_pdf(tmp_path / "a.pdf", [page])) == lines_of(column(1))


def test_footnotes_are_text(tmp_path):
    notes = [[("1 See the minutes.", 50, 40, 8)], [("2 Or else", 50, 50, 8), ("not.", 50, 40, 8)]]
    pages = [column(n) + note for n, note in enumerate(notes)]
    assert text_of(write_pdf(tmp_path / "a.pdf", pages)) == lines_of(*pages)


def test_heads_that_alternate_go_and_refrains_stay(tmp_path):
    bodies = [[*column(n), ("Nevermore.", 50, 560), *column(-n - 1, top=540)] for n in range(6)]
    for body in bodies[::5]:
        body.append(("Yes.", 50, 360))
    pages = [[(("The Book", "Its Author")[n % 2], 50, 800), *b] for n, b in enumerate(bodies)]
    assert text_of(write_pdf(tmp_path / "a.pdf", pages)) == lines_of(*bodies)
    alike = [[(f"Prices soared in week {n}.", 50, 700)] for n in range(4)]
    assert text_of(write_pdf(tmp_path / "b.pdf", alike)) == lines_of(*alike)


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("shift", [0, 7])
@pytest.mark.parametrize("by_row", [True, False])
def test_columns_are_read_one_by_one(tmp_path, count, shift, by_row):
    columns = [column(n, 30 + 185 * n, 700 - shift * n, rows=12 - n) for n in range(count)]
    title, close = [(f"{STORY} {STORY}", 30, 740)], [(f"So: {STORY} {STORY}", 30, 400)]
    body = [
        line for part in (zip_longest(*columns) if by_row else columns) for line in part if line
    ]
    path = write_pdf(tmp_path / "a.pdf", [title + body + close])
    assert text_of(path) == lines_of(title, *columns, close)


def test_a_scanned_page_is_named_though_it_has_a_stamp(tmp_path):
    stamp = [("Downloaded from the archive.", 50, 90)]
    path = write_pdf(tmp_path / "a.pdf", [column(1) + stamp, stamp, column(2) + stamp])
    (note,) = Collection.read(path, language="any").warnings
    assert "1 of its 3 pages hold no text (2)" in note


@pytest.mark.parametrize("form", [vtt, srt])
@pytest.mark.parametrize(
    ("cues", "text"),
    [
        (["REMEMBER: WE SANK.", "ONE THING IS SURE:", "IT FELL."], None),
        (["HARBOUR WALL: GONE.", "WE SANK.", "IT FELL."], None),
        (["Note: we sank.", "It fell.", "Note: it rose.", "So.", "Well."], None),
        (["She told us THIS IS IT: go.", "THE END IS NEAR: run.", "So.", "Well."], None),
        (["The plan (as we feared) sank.", "(I never liked it.)", "a <b and c> d"], None),
        (["We shall fight", "We shall fight on", "and on", "and so", "to the end"], None),
        ([">> ANN LEE: WE SANK.", "IT FELL.", "DR. ROY: NO.", "SO."], "WE SANK. IT FELL.|NO. SO."),
        (["MAN 2: Go.", "So.", "Mary: No.", "Well.", "Oh."], "Go. So.|No. Well. Oh."),
        (
            ["JO [whispering]: Go.", "I was (laughs) out.", "Yes. (door shuts)"],
            "Go. I was out. Yes.",
        ),
        (
            ["Al: We sank.", "Al: So.", "Here is why: debt.", "Bo: No."],
            "We sank. So. Here is why: debt.|No.",
        ),
        (
            ["we", "we sank", "we sank fast", "we sank fast\nso", "so it ends"],
            "we sank fast so it ends",
        ),
        (["a b c d", "b c d e", "c d e f"], "a b c d e f"),
        (["AL: a b", "AL: a b\nc d", "c d\ne f", "", "e f\ng h"], "a b c d e f g h"),
    ],
)
def test_captions_lose_no_speech_and_repeat_none(form, cues, text):
    assert subtitle_text(form(*cues)) == (text or " ".join(cues)).replace("|", "\n\n")


@given(st.integers(2, 4), st.integers(3, 9), st.integers(0, 20), st.sampled_from([vtt, srt]))
def test_a_rolling_caption_counts_once(depth, rolling, still, form):
    lines = [f"line {i} of speech" for i in range(rolling + still)]
    cues = ["\n".join(lines[max(0, i - depth + 1) : i + 1]) for i in range(rolling)]
    assert subtitle_text(form(*cues, *lines[rolling:])) == " ".join(lines)


@pytest.mark.parametrize(
    "source",
    [
        srt("We sank in", "1929").replace("\n", "\n\n"),
        srt("We sank in", "1929").replace("\n\n", "\n"),
        vtt("\nWe sank\n\nin\n\nNOTE not\nthis", "\n1929"),
        "WEBVTT\n\n00:01.000 --> soon\nWe sank in\n\nthe next cue\n00:02.000 --> 00:03.000\n1929",
    ],
)
def test_blank_lines_in_captions(source):
    assert subtitle_text(source) == "We sank in 1929"


COVER = [
    *("Date and Time: Monday, March 4, 2024 9:00:00AM GMT", "Job Number: 1", "Documents (2)"),
    *("1. Town story 1", "Client/Matter: -None-", "Search Terms: debt", "Narrowed by:", "News"),
]


def article(n):
    return [
        *(f"Town story {n}", "The Harbour Post (London)", f"May {n}, 2020 Friday 9:15 AM GMT"),
        *("Final Edition", "Copyright 2020 Harbour Press", "Length:\xa012 words"),
        *("Highlight:\xa0No.", "Body", STORY, f"Section: {n} fell.", "Graphic", "A photo"),
        *("Classification", "Language:\xa0ENGLISH", "Load-Date:\xa0May 9, 2020", "End of Document"),
    ]


def old_article(n):
    return textwrap.dedent(f"""
                         {n} of 2 DOCUMENTS

                     The Harbour Post (London)

                   May {n}, 2020 Friday 9:15 AM GMT
                           Final Edition

        Town story {n}

        LENGTH: 12 words

        HIGHLIGHT: No,
        nor this.

        {STORY}

        Section: {n} fell.

        LOAD-DATE: May 9, 2020

                   Copyright 2020 Harbour Press
    """)


def as_pages(*parts):
    lines = ([f"Page {n} of 3", *part] for n, part in enumerate(parts, 1))
    return [[(line, 50, 800 - 20 * i) for i, line in enumerate(page)] for page in lines]


@pytest.mark.parametrize(
    "save",
    [
        lambda path, put: write_word(path / "a.docx", COVER + article(1) + article(2)),
        lambda path, put: write_word(path / "a.docx", article(1) + article(2)[:-1]),
        lambda path, put: write_pdf(path / "a.pdf", as_pages(COVER, article(1), article(2))),
        lambda path, put: put("a.txt", "\r\n".join(article(1) + article(2))),
        lambda path, put: put("a.TXT", "Download Request: 2\n" + old_article(1) + old_article(2)),
    ],
)
def test_a_nexis_export_is_a_document_an_article(tmp_path, put, save):
    found = [(" ".join(text.split()), cells) for text, cells in documents_of(save(tmp_path, put))]
    assert found == [
        (
            f"{STORY} Section: {n} fell.",
            {
                "title": f"Town story {n}",
                "publication": "The Harbour Post (London)",
                "date": f"May {n}, 2020 Friday 9:15 AM GMT",
            },
        )
        for n in (1, 2)
    ]


@pytest.mark.parametrize(
    ("stamp", "date"),
    [
        ("3/14/24, 9:00\u202fPM - ", "3/14/24"),
        ("14/03/2024, 21:00 - ", "14/03/2024"),
        ("[14/03/2024, 21:00:15] ", "14/03/2024"),
        ("\u200e[3/14/24, 9:00:15 PM] ", "3/14/24"),
        ("14/03/2024,\xa021:00\xa0-\xa0", "14/03/2024"),
        ("14.03.24, 21:00 - ", "14.03.24"),
        ("2024-03-14, 9:00 p.m. - ", "2024-03-14"),
        ("14/3/24 9:00 p. m. - ", "14/3/24"),
        ("[21:00, 14/03/2024] ", "14/03/2024"),
    ],
)
def test_a_chat_is_a_document_a_message(put, stamp, date):
    lines = [
        *("Messages and calls are end-to-end encrypted.", "Al: We sank:\nfast.", "Al added Bo"),
        *("Bo: <Media omitted>", "Bo: \u200eimage omitted", "Bo: This message was deleted"),
        *(
            'Al changed the subject to "Debt: why"',
            "+44 7700 900000: No. <This message was edited>",
        ),
    ]
    assert documents_of(put("chat.txt", "".join(f"{stamp}{line}\n" for line in lines))) == [
        ("We sank:\nfast.", {"date": date, "speaker": "Al"}),
        ("No.", {"date": date, "speaker": "+44 7700 900000"}),
    ]


@pytest.mark.parametrize(
    "text", ["3/1/24, 9:00 PM - We sank.\n3/2/24, 9:00 PM - It rose.", "We sank.\nEnd of Document"]
)
def test_prose_is_not_taken_for_an_export(put, text):
    assert text_of(put("a.txt", text)) == text
