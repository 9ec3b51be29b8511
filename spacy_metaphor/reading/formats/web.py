"""Web pages."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from ..opening import without_surrogates

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser


def _named(names: str) -> str:
    """A selector for what a page marks by a class or id, and not by a tag."""
    return ", ".join(f"{sign}{name}" for name in names.split() for sign in ".#")


_NOT_PROSE = """
    script, style, svg, math, iframe, video, audio, canvas, code, rt, select, textarea
"""
_FURNITURE = f"""
    nav, dialog, button, object, footer:not(blockquote *), [role=navigation], [role=contentinfo],
    [role=search], [role=dialog],
    [class^=cookie i], [id^=cookie i], [class^=consent i], [id*=consent i],
    {_named("nav navbar navigation menu breadcrumb breadcrumbs footer site-footer share ad advert")}
"""
# Pages also keep their article in these: unclosed, or until a script shows it.
_SET_ASIDE = f"""
    aside, header:not(main *, article *), noscript, [role=banner], [role=complementary], [hidden],
    [style*="display:none" i], [style*="display: none" i],
    {_named("masthead site-header sidebar related newsletter sr-only visually-hidden")}
"""
_BLOCKS = """
    address article aside blockquote caption center dd details div dl dt fieldset figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary
    table td th tr ul
"""
_BREAKS = {**dict.fromkeys(_BLOCKS.split(), "\n\n"), "br": "\n"}
_STUB_WORDS = 50  # A shorter text is a placeholder, if the page holds several times as much.
_TIMES = 5
_MENU_WORDS = 6  # A paragraph that is only links, of at most so many words, is a menu's item.
_SPACES = re.compile(r"[ \t\n\r\f]+")
_WORD = re.compile(r"\w+")
_PLACEHOLDER = re.compile(
    r"\A\s*+((Loading|Please wait)( \w+)?(\.\.\.|…)|(You need to|Please) enable JavaScript.*+)\s*\Z"
)
# XHTML closes any element so. To an HTML parser, the rest of the page would lie inside it.
_SELF_CLOSED = re.compile(r"<(?!br)([a-z]\w*+)([^<>]*)(?<!=)/>", re.IGNORECASE)
_TEMPLATE = re.compile(r"<(/?)template\b", re.IGNORECASE)  # The parser would hide what it holds.
# News sites that draw the article by script also give it to search engines.
_ARTICLE_IN_JSON = re.compile(r'"articleBody"\s*:\s*("([^"\\]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*+")')


@dataclass(eq=False)
class _Zone:
    """The page, or a part that it marks as no part of its text, less the zones inside that."""

    is_furniture: bool = False
    has_article: bool = False


class _Place(NamedTuple):
    zone: _Zone
    in_main: bool = False
    in_link: bool = False
    in_heading: bool = False
    keeps_lines: bool = False


_Piece = tuple[str, _Place]


def html_text(html: str) -> str:
    """The page's own text, with a blank line after each paragraph."""
    from selectolax.lexbor import LexborHTMLParser

    page, html = _Zone(), _TEMPLATE.sub(r"<\1div hidden", _SELF_CLOSED.sub(r"<\1\2></\1>", html))
    pieces = list(_pieces(LexborHTMLParser(html), page))
    zones, main_only = _where_the_text_is(pieces, page)
    paragraphs = []
    for _, group in groupby(pieces, key=lambda piece: piece[0] == "\n\n"):
        read = [(t, at) for t, at in group if at.zone in zones and (at.in_main or not main_only)]
        text = "".join(text for text, _ in read)
        if _words(text) > _MENU_WORDS or any(
            t.strip(" \n|·•") and not at.in_link for t, at in read
        ):
            paragraphs.append(text)
    lines = (_SPACES.sub(" ", line).strip() for line in "\n\n".join(paragraphs).split("\n"))
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
    if _words(text) < _STUB_WORDS and (stored := _ARTICLE_IN_JSON.search(html)):
        body = json.loads(stored[1], strict=False).replace("\n", "<br>")
        return max(text, html_text(without_surrogates(body)), key=_words)
    return text


def _where_the_text_is(pieces: list[_Piece], page: _Zone) -> tuple[set[_Zone], bool]:
    """The zones to read, and whether only inside <main>. No mark may cost the page its article."""
    words, in_main = Counter[_Zone](), Counter[_Zone]()
    for text, place in pieces:
        count = 0 if place.in_link else _words(text)
        words[place.zone] += count
        in_main[place.zone] += count * (place.in_main and not place.in_heading)
    shown = (in_main if any(place.in_main for _, place in pieces) else words)[page]
    zones = {page} | {
        zone
        for zone, count in words.items()
        if count > words[page]
        if zone.has_article or (not zone.is_furniture and shown < min(_STUB_WORDS, count / _TIMES))
    }
    return zones, _TIMES * sum(in_main[zone] for zone in zones) > sum(words[z] for z in zones)


def _pieces(parser: "LexborHTMLParser", page: _Zone) -> Iterator[_Piece]:
    if (body := parser.body) is None:
        return
    not_prose, furniture, set_aside, mains = (
        {node.mem_id for node in body.css(selector)} - {body.mem_id}
        for selector in (_NOT_PROSE, _FURNITURE, _SET_ASIDE, "main, [role=main]")
    )
    pending = [(body, _Place(page), False)]  # No recursion: unclosed tags nest thousands deep.
    while pending:
        node, place, is_done = pending.pop()
        if node.is_text_node:
            text = _PLACEHOLDER.sub("", node.text_content or "")
            yield text if place.keeps_lines else _SPACES.sub(" ", text), place
            continue
        if node.tag in _BREAKS:
            yield _BREAKS[node.tag], place
        if is_done or node.tag == "br" or node.mem_id in not_prose:
            continue
        zone = place.zone
        if node.mem_id in furniture or node.mem_id in set_aside:
            zone = _Zone(zone.is_furniture or node.mem_id in furniture)
        zone.has_article |= node.tag == "h1" or node.mem_id in mains
        zone.is_furniture &= node.tag != "article"  # It may be a teaser, so it proves less.
        in_heading = place.in_heading or node.tag in ("h1", "h2", "h3")
        inner = _Place(
            zone,
            place.in_main or node.mem_id in mains,
            (place.in_link or (node.tag == "a" and "href" in node.attributes)) and not in_heading,
            in_heading,
            place.keeps_lines or node.tag == "pre",
        )
        pending.append((node, place, True))
        pending += ((child, inner, False) for child in reversed([*node.iter(include_text=True)]))


def _words(text: str) -> int:
    return len(_WORD.findall(text))
