import re
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from federation.files.decoding import decode, normalized, with_line_feeds


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_in_unicode_or_the_code_page(encoding):
    assert decode("Größ, Zoë".encode(encoding), "cp1252") == "Größ, Zoë"


def test_utf_8_that_mixes_scripts_is_not_taken_for_the_code_page():
    text = "Ambler, Émile\n" + "DDD SSSS sTTT NNNN RRRR\n" * 10 + "傲背彻瓷\n"
    assert decode(text.encode(), "cp1252") == text


def test_bytes_that_are_no_text_give_nothing():
    assert decode(b"\x81\x8d\x8f", "cp1252") is None


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text("a\r\n", max_size=12))
def test_a_line_ends_at_a_line_feed_with_its_carriage_returns_or_at_a_lone_one(text):
    assert with_line_feeds(text) == re.sub(r"\r*\n|\r", "\n", text)


def test_millions_of_carriage_returns_are_line_ends():
    assert with_line_feeds("\r" * 5_000_000) == "\n" * 5_000_000


@settings(derandomize=True, deadline=None)
@given(st.sampled_from(["NFC", "NFKC"]), st.text("ae\u0301\u0316\u064e\ufb01ی", max_size=30))
def test_ordinary_text_is_normalized(form, text):
    assert normalized(form, text) == unicodedata.normalize(form, text)


def test_a_pile_of_any_accent_is_left_as_it_is():
    letters = map(chr, range(sys.maxunicode + 1))
    accents = [each for each in letters if unicodedata.combining(unicodedata.normalize("NFKD", each)[0])]
    piles = ["e\u0301x" + accent * 31 for accent in accents]
    assert len(piles) > 900 and [normalized("NFKC", pile) for pile in piles] == piles
