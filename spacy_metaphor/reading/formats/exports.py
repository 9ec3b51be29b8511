"""Texts that hold many documents: the exports of Nexis and WhatsApp."""

import re
from collections.abc import Iterator
from itertools import takewhile

from ..tables import Row

_Documents = Iterator[tuple[str, Row]]

_END_OF_ARTICLE = re.compile(
    r"^[^\S\n]*(?:End of Document|(?:\d+ of \d+ DOCUMENTS?))[^\S\n]*$", re.MULTILINE
)
_NEWS_MARK = re.compile(r"^[^\S\n]*(Length:\s\d[\d,]* words|Load-Date:)", re.MULTILINE | re.I)
_COVER = re.compile(r"(Date and Time|Job Number|Client/Matter|Search Terms):|Documents? \(\d+\)")
_NEWS_DATE = re.compile(
    r"(\w+day,? )?(\d\d? )?(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Spring|Summer|Fall"
    r"|Autumn|Winter)[a-z]*\.?,? (\d\d?, ?)?\d{4}\b.*"
)
_FIELD = re.compile(r"(section|length|byline|dateline|highlight|source|series):(.*)", re.IGNORECASE)
_AFTER_THE_BODY = re.compile(
    r"(Classification|Graphic)$|Load-Date:|(LOAD-DATE|LANGUAGE|PUBLICATION-TYPE|GRAPHIC|URL):"
)

_DAY = r"\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4}\.?"
_TIME = r"\d\d?[:.]\d\d([:.]\d\d)?(\s?[ap]\.?\s?m\.?)?"
_STAMP = re.compile(
    rf"^\u200e?\[?((?P<date>{_DAY})[,\s]{{1,4}}(at )?{_TIME}|{_TIME},\s(?P<late_date>{_DAY}))"
    r'(]|\s[-–]|:)\s((?P<speaker>[^:"“\n]{1,60}):([^\S\n]|$))?',
    re.MULTILINE | re.IGNORECASE,
)
_TITLE_REACH = 300  # Characters that may stand above a chat.
# What the app writes in place of a message, or after one. On iPhones it follows U+200E.
_NOT_A_MESSAGE = re.compile(
    r"^\u200e.*|\u200e?<([\w ]+ (omitted|omitido|ausgeschlossen)|attached: [^<>]*"
    r"|This message was edited)>"
    r"|^(null|This message was deleted\.?|You deleted this message\.?|Missed \w+ call"
    r"|(image|video|audio|sticker|GIF|document) omitted|.* \(file attached\))$",
    re.MULTILINE,
)


def is_news_export(text: str) -> bool:
    return bool(_END_OF_ARTICLE.search(text) and _NEWS_MARK.search(text))


def split_export(text: str) -> _Documents | None:
    """Each article or message, with what the export says of it. None if `text` is no export."""
    if is_news_export(text):
        return _articles(text)
    stamps = list(_STAMP.finditer(text)) if _STAMP.search(text, 0, _TITLE_REACH) else []
    is_chat = 3 * sum(bool(stamp["speaker"]) for stamp in stamps) > len(stamps)  # Or a diary.
    return _messages(text, stamps) if is_chat else None


def _articles(text: str) -> _Documents:
    for part in _END_OF_ARTICLE.split(text.replace("\xa0", " ")):
        lines = [line.strip() for line in part.strip().split("\n")]
        if _NEWS_MARK.search(part) or "Body" in lines:
            yield _article(lines)


def _article(lines: list[str]) -> tuple[str, Row]:
    """Nexis Uni gives the title, publication, date, fields and "Body". LexisNexis gave the
    publication, date, title and fields, each a paragraph."""
    first_field = next((i for i, line in enumerate(lines) if _FIELD.match(line)), 0)
    paragraphs = (i for i in range(first_field + 1, len(lines)) if lines[i] and not lines[i - 1])
    past_fields = next((i for i in paragraphs if not _FIELD.match(lines[i])), len(lines))
    start = lines.index("Body") + 1 if "Body" in lines else past_fields
    head = list(filter(None, lines[:start]))
    fields = {m[1].lower(): m[2].strip() for line in head if (m := _FIELD.match(line))}
    head = list(takewhile(lambda line: not (_FIELD.match(line) or line == "Body"), head))
    dated = max((i for i, line in enumerate(head) if _NEWS_DATE.fullmatch(line)), default=len(head))
    *above, publication = head[:dated] or [""]
    below = [line for line in head[dated + 1 :] if not re.search("^Copyright |Edition$", line)]
    title = above[-1:] if any(map(_COVER.match, above)) else above or below
    columns = {"title": " ".join(title), "publication": publication}
    columns["date"] = "".join(head[dated : dated + 1])
    columns |= {name: fields[name] for name in ("section", "byline") if name in fields}
    body = takewhile(lambda line: not _AFTER_THE_BODY.match(line), lines[start:])
    # A PDF repeats the title at the top of each page.
    return "\n".join(line for line in body if not line or line != columns["title"]).strip(), columns


def _messages(text: str, stamps: list[re.Match[str]]) -> _Documents:
    if above := text[: stamps[0].start()].strip():
        yield above, {}
    for stamp, end in zip(stamps, [*(s.start() for s in stamps[1:]), len(text)], strict=True):
        message = _NOT_A_MESSAGE.sub("", text[stamp.end() : end].strip()).strip()
        if stamp["speaker"] and message:
            date, speaker = stamp["date"] or stamp["late_date"], stamp["speaker"]
            yield message, {"date": date, "speaker": speaker.strip("~ \u202a\u202c\u202f\u200e")}
