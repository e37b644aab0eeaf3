from players.search.names import fold, read_name


def test_a_name_under_a_pile_of_accents_is_folded_like_any_other():
    name = "Rossi, Mario" + "\u0301" * 500_000 + "\u0316" * 500_000
    assert (fold(name), read_name(name).words) == ("mario rossi", ("rossi", "mario"))


def test_a_short_text_that_spells_out_as_hundreds_of_words_has_few_forms():
    name = read_name("".join(map(chr, range(0x1F600, 0x1F650))))
    assert len(name.words) > 100 and len(name.forms) == 2
