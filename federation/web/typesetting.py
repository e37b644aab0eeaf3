"""The last touch to a text that a person will read: a page as it is served, and a mail as it is sent.

It needs the finished sentence, so neither translators nor callers can do it. Files, the API and the database
never pass through here.
"""

import re
from collections.abc import Callable
from html import escape, unescape

from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language

from federation.web.direction import is_all_latin, isolate
from federation.web.middleware import Handler

_MONTH = "(?:gennaio|febbraio|marzo|aprile|maggio|giugno|luglio|agosto|settembre|ottobre|novembre|dicembre)"
_BEFORE_A_VOWEL = {"il": "l'", "al": "all'", "dal": "dall'", "del": "dell'", "nel": "nell'", "sul": "sull'"}
_ARTICLE = rf"\b((?i:{'|'.join(_BEFORE_A_VOWEL)}))"
_OTTO_OR_UNDICI = rf"(?:8|11)(?:–\d+)? {_MONTH}"
_ARTICLE_IN_TEXT = re.compile(rf"{_ARTICLE}\s+(?={_OTTO_OR_UNDICI})")
# The day is in an element of its own, or the article ends its label.
_ARTICLE_BEFORE_TAG = re.compile(rf"{_ARTICLE}\s*(?=(?:</dt>\s*)?<\w[^>]*>{_OTTO_OR_UNDICI})")
_PRIMO = re.compile(rf"(?<![\w.,/])1(?=(?:–\d+)? {_MONTH} (?:\d{{4}}|–))")


def _elided(found: re.Match[str]) -> str:
    article = _BEFORE_A_VOWEL[found[1].lower()]
    return article.capitalize() if found[1][0].isupper() else article


def _italian_days(text: str) -> str:
    """Turn "il 8 gennaio" into "l'8 gennaio", and "1 gennaio 2027" into "1º gennaio 2027"."""
    return _PRIMO.sub("1º", _ARTICLE_IN_TEXT.sub(_elided, text))


_RULES: dict[str | None, Callable[[str], str]] = {"it": _italian_days, "fa": isolate}

# Templates escape every < and > in a text or an attribute, so these find just the tags.
_TAG = re.compile(r"(<[^>]*>)")
_TAG_NAME = re.compile(r"</?([\w-]*)")
_SHOWN_ATTRIBUTE = re.compile(r'(?<=\s)((?:title|placeholder|label)=")([^"]*)')
_KEPT_AS_IT_IS = re.compile(r'<(?:script|style|textarea|code)\b|<(?!input|html)[^>]*\sdir="ltr"')


def typeset(text: str, language: str | None) -> str:
    return _RULES.get(language, str)(text)


def typeset_html(html: str, language: str | None) -> str:
    """Change only what is read. Addresses, fields' values, code and what has `dir="ltr"` stay as they are."""

    def changed(escaped: str) -> str:
        text = unescape(escaped)
        result = typeset(text, language)
        return escaped if result == text else escape(result)

    if language == "it":
        html = _ARTICLE_BEFORE_TAG.sub(_elided, html)
    pieces = _TAG.split(html)  # text, tag, text, ...
    kept: list[str] = []  # the open element that is kept, and those of its name within it
    for index in range(1, len(pieces), 2):
        tag, text = pieces[index], pieces[index + 1]
        if kept:
            if _name_of(tag) == kept[0]:
                kept = kept[:-1] if tag.startswith("</") else [*kept, kept[0]]
        elif _KEPT_AS_IT_IS.match(tag):
            kept = [_name_of(tag)]
        elif '="' in tag:
            pieces[index] = _SHOWN_ATTRIBUTE.sub(lambda found: found[1] + changed(found[2]), tag)
        is_isolated = language == "fa" and tag.startswith("<bdi") and is_all_latin(text)
        if text.strip() and not kept and not is_isolated:
            pieces[index + 1] = changed(text)
    return "".join(pieces)


def _name_of(tag: str) -> str:
    found = _TAG_NAME.match(tag)
    return found[1] if found else ""


def typeset_pages(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response, language = get_response(request), get_language()
        is_page = response.get("Content-Type", "").startswith("text/html") and not response.streaming
        if is_page and language in _RULES:
            response.content = typeset_html(response.text, language)
        return response

    return middleware
