import pytest

from federation.acts import ActError
from federation.files.faults import MAX_FAULT_LENGTH, first_faults, first_few

FAULTS = [f"Fault {n}." for n in range(1, 1001)]


def test_an_error_keeps_the_first_causes_the_number_of_the_rest_and_its_closing():
    error = ActError(*FAULTS, closing="Nothing was loaded.")
    assert error.causes == (*FAULTS[:50], "More errors, not shown: 950.", "Nothing was loaded.")
    assert str(error) == "\n".join(error.causes)


@pytest.mark.parametrize("count", [0, 1, 50, 51, 52, 1000])
def test_a_list_that_was_cut_is_not_cut_again(count):
    shown = first_faults(FAULTS[:count])
    assert first_faults(shown) == shown
    assert (shown == FAULTS[:count]) == (count <= 51)


def test_a_long_fault_keeps_its_line_and_its_advice():
    [shown] = first_faults([f"Line 7: “{'x' * 100_000}” is not a result."])
    assert shown.startswith("Line 7: “x") and shown.endswith("x” is not a result.")
    assert len(shown) <= MAX_FAULT_LENGTH


def test_items_in_a_sentence_are_counted_too():
    assert first_few(["a"] * 60, ", ") == "a, " * 50 + "and 10 more"
