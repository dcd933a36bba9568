"""`Match`, as other programs call it."""

import pytest

from facedown import Match


@pytest.mark.parametrize("seat", [1, None, "", b"bo", ["bo"]])
def test_a_seat_is_a_string_that_is_not_empty(seat):
    match = Match("stack")
    calls = [lambda seat: match.play(seat, {"type": "join", "role": "player"}), match.offers]
    for call in calls if seat is None else [*calls, match.view]:
        with pytest.raises(ValueError, match="A seat must be a string"):
            call(seat)
    assert not match.view(None).roles


def test_changing_an_offer_changes_no_later_one():
    match = Match("stack")
    match.play("ann", {"type": "join", "role": "gm"})
    for offer in match.offers("ann"):
        (offer.choices or {}).clear()
    assert {"achieved": (False, True)} in [offer.choices for offer in match.offers("ann")]
