"""Web pages and Markdown."""

import re
from typing import TYPE_CHECKING

from ...errors import InputError

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

_NOT_PROSE = """
    script, style, noscript, template, svg, math, iframe, object, video, audio, canvas, code, rt,
    button, select, textarea, dialog, [hidden],
    [style*="display:none" i], [style*="display: none" i]
"""
_AROUND_THE_TEXT = """
    nav, aside, footer:not(blockquote *), header:not(main *, article *), [role=navigation],
    [role=banner], [role=contentinfo], [role=complementary], [role=search], [role=dialog]
"""
_BLOCKS = """
    address article aside blockquote caption center dd details div dl dt fieldset figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary
    table td th tr ul
"""
_BREAKS = {**dict.fromkeys(_BLOCKS.split(), "\n\n"), "br": "\n"}
_DEEPEST = 100
_SPACES = re.compile(r"[ \t\n\r\f]+")
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+) *\n[\w-]+ *[:=].*?\n(\1|\.\.\.) *(\n|\Z)", re.DOTALL)
# markdown-it would take "[^1]: Ibid." for a link's target.
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]+]:?")


def html_text(html: str) -> str:
    """What a reader sees of the page's main part, with a blank line after each paragraph."""
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(html)
    if page.body is None:
        return ""
    unread = {node.mem_id for node in page.body.css(f"{_NOT_PROSE}, {_AROUND_THE_TEXT}")}
    mains = [node for node in page.css("main, [role=main]") if node.mem_id not in unread]
    return _prose(mains[0] if len(mains) == 1 else page.body, unread)


def markdown_text(markdown: str) -> str:
    """The rendered text, without code, link targets, images and front matter."""
    from markdown_it import MarkdownIt

    markdown = _FOOTNOTE_MARK.sub("", _FRONT_MATTER.sub("", markdown))
    parser = MarkdownIt("commonmark", {"breaks": True, "maxNesting": _DEEPEST})
    tokens = parser.enable(["table", "strikethrough"]).parse(markdown)
    if any(token.level >= _DEEPEST - 1 for token in tokens):  # The parser drops what lies deeper.
        raise InputError("its lists or quotations are nested too deeply to read.")
    return html_text(parser.renderer.render(tokens, parser.options, {}))


def _prose(root: "LexborNode", unread: set[int]) -> str:
    pieces = []
    # No recursion: unclosed tags nest thousands deep.
    pending: list[tuple[LexborNode | str, bool]] = [(root, False)]
    while pending:
        node, keeps_lines = pending.pop()
        if isinstance(node, str):
            pieces.append(node)
        elif node.is_text_node:
            text = node.text_content or ""
            pieces.append(text if keeps_lines else _SPACES.sub(" ", text))
        else:
            edge = _BREAKS.get(node.tag or "", "")
            pieces.append(edge)
            if node.mem_id not in unread and node.tag != "br":
                inside: list[LexborNode | str] = [*node.iter(include_text=True), edge]
                pending += ((part, keeps_lines or node.tag == "pre") for part in reversed(inside))
    lines = (_SPACES.sub(" ", line).strip() for line in "".join(pieces).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
