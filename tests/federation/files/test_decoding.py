import pytest

from federation.files.decoding import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_is_read_in_unicode_or_the_code_page(encoding):
    assert decode("Größ, Zoë".encode(encoding), "cp1252") == "Größ, Zoë"


def test_utf_8_that_mixes_scripts_is_not_taken_for_the_code_page():
    text = "Ambler, Émile\n" + "DDD SSSS sTTT NNNN RRRR\n" * 10 + "傲背彻瓷\n"
    assert decode(text.encode(), "cp1252") == text


def test_bytes_that_are_no_text_give_nothing():
    assert decode(b"\x81\x8d\x8f", "cp1252") is None
