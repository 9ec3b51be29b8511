"""Markdown."""

import html
import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ...errors import InputError

_DEEPEST = 100
_FRONT_MATTER = re.compile(r"\A(---|\+\+\+) *\n[\w-]+ *[:=].*?\n(\1|\.\.\.) *(\n|\Z)", re.DOTALL)
# markdown-it would take "[^1]: Ibid." and "[Host]: Outrageous." for links' targets.
_FOOTNOTE_MARK = re.compile(r"\[\^[\w-]+]:?")
_SPEAKER = re.compile(r"^(?= {0,3}\[[^][\n]+]:\s*+(?![<#/]|\S*[./:][\w/]))\s*", re.MULTILINE)
_TAGS = re.compile(
    r"<(script|style|pre)\b.*?(</\1>|\Z)|<!--.*?(-->|\Z)|<[^<>]*>", re.DOTALL | re.IGNORECASE
)
_CODE_SIGN = re.compile(r"[={}<>\\$|#]|[a-z][(_]\w|\(\)|[a-z]\.[a-z]{2}| --?[a-z]")
_SENTENCE = re.compile(r"""\A\W*[A-Z]|[.!?]["'”’)*_]*$""", re.MULTILINE)


def markdown_text(markdown: str) -> str:
    """The rendered text, without code, link targets, images and front matter."""
    markdown = _FOOTNOTE_MARK.sub("", _FRONT_MATTER.sub("", markdown))
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["table", "strikethrough"])
    tokens = parser.parse(_SPEAKER.sub(r"\\", markdown))
    if any(token.level >= _DEEPEST - 1 for token in tokens):  # The parser drops what lies deeper.
        raise InputError("its lists or quotations are nested too deeply to read.")
    lines = (" ".join(line.split()) for line in "\n\n".join(_blocks(tokens, parser)).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _blocks(tokens: list[Token], parser: MarkdownIt) -> Iterator[str]:
    for token in tokens:
        if token.type == "inline":
            yield _inline(token)
        elif token.type == "html_block":
            yield html.unescape(_TAGS.sub(" ", token.content))
        # Writers indent their paragraphs, and put ~~~ between scenes.
        elif token.type == "code_block" or (token.markup.startswith("~") and not token.info):
            for paragraph in filter(_is_prose, token.content.split("\n\n")):
                yield from map(_inline, parser.parseInline(paragraph))


def _inline(token: Token) -> str:
    return "".join(
        child.content if child.type == "text" else "\n"
        for child in token.children or ()
        if child.type in ("text", "softbreak", "hardbreak") or child.content.startswith("<br")
    )


def _is_prose(text: str) -> bool:
    return bool(_SENTENCE.search(text)) and 15 * len(_CODE_SIGN.findall(text)) < len(text.split())
