"""Persian pages, judged by where Chromium draws each glyph."""

from pathlib import Path

import pytest
from django.urls import reverse
from django.utils.html import format_html

from federation.web.typesetting import typeset_html
from tests import cast
from tests.browser.pages import sign_in
from tests.every_page import every_page
from tests.test_access import rows  # noqa: F401

MIRRORED = Path(__file__).with_name("mirrored.js").read_text(encoding="utf-8")
LEFT_EDGE = """([text, piece]) => {
    const node = document.querySelector(text).firstChild, at = node.data.indexOf(piece), range = new Range();
    range.setStart(node, at);
    range.setEnd(node, at + piece.length);
    return range.getBoundingClientRect().left;
}"""


def sentence(text, inside="span"):
    return format_html('<body dir="rtl"><p><{0} id="text">{1}</{0}></p></body>', inside, text)


def test_no_figure_is_mirrored_in_a_sentence(page):
    for figure in ("−14.85", "+7", "3½", "90+30", "0-1", "½-0", "2025-03", "1500–1599", "90 min + 30 sec"):
        html = sentence(f"تغییر {figure} است.")
        page.set_content(html)
        assert page.evaluate(MIRRORED)["mirrored"] == [figure.removesuffix(" sec")]
        page.set_content(typeset_html(html, "fa"))
        assert page.evaluate(MIRRORED) == {"mirrored": [], "measured": 1}


@pytest.mark.parametrize(
    "pieces",
    [
        ["Aster, Alma", " ", "3", " ", "بازی"],
        ["دور", " ", "2", ": ", "Aster – Birch", ": ", "Dahl", " ", "برد"],
        ["فهرست", " ", "Open", "، ", "14", " ", "فوریه", " ", "2025"],
        ["در", " ", "12. Spring Open 2025", " (", "1700", ")"],
    ],
)
def test_a_sentence_with_latin_names_reads_from_the_right(page, pieces):
    page.set_content(typeset_html(sentence("".join(pieces), "bdi"), "fa"))
    edges = [page.evaluate(LEFT_EDGE, ["#text", piece]) for piece in pieces[::2]]
    assert edges == sorted(edges, reverse=True)


def test_the_ticked_result_names_the_winner(page, live_server, event, arbiter):
    report = cast.draft(event, arbiter, games=[(1, 1, 4, "0-1"), *cast.GAMES[1:]])
    sign_in(page, live_server, arbiter.email)
    address = reverse("events:correct_game", args=[report.pk, report.games.get(round=1, white=1).pk])
    page.goto(f"{live_server.url}/language/fa/?next={address}")
    ticked = page.locator(":checked").evaluate("radio => radio.labels[0].innerText")
    assert "Dahl, Dario" in ticked and "Aster" not in ticked
    assert page.evaluate(MIRRORED)["mirrored"] == []


def test_no_page_has_a_mirrored_figure(page, live_server, rows, officer):  # noqa: F811
    addresses = [address for address, _response in every_page(rows, officer)]
    sign_in(page, live_server, officer.email)
    page.goto(f"{live_server.url}/language/fa/")
    faults, measured = [], 0
    for address in addresses:
        page.goto(live_server.url + address)
        found = page.evaluate(MIRRORED)
        faults += [f"{address}: {figure}" for figure in found["mirrored"]]
        measured += found["measured"]
    assert measured > 500
    assert not faults, "\n".join(faults)
