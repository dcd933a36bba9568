import pytest

from facedown import Match
from facedown.engine.cards import DECK, RANKS
from tests.games.stack.table import Table


def run_down(table, keep):
    """Draw for initiative until only these cards are left of one deck."""
    view = table.match.view("ann")
    gone = {*keep.split(), *view.hand, view.sheet.stats["strength"].card}
    cards = sorted((card for card in DECK if card not in gone), key=lambda card: card.suit)
    while cards:
        count = 3 if len(cards) % 2 else 2
        drawn, cards = cards[:count], cards[count:]
        table.play("gm", "initiative", " ".join(drawn), sides=list("abc"[:count]))
    assert table.see("deck") == len(keep.split())


@pytest.fixture
def table():
    return Table({"decks": 1}, ann="6H 7S")


@pytest.mark.parametrize("options", [{"decks": 0}, {"decks": 9}, {"failed_rescue_burns": "no"}])
def test_house_rules_have_limits(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Match("stack", options)


def test_the_deck_can_run_out_in_the_middle_of_a_deal(table):
    run_down(table, "KS")
    table.play("bo", "join", "KS 2C", role="player")
    assert table.see("deck") == 48


def test_a_tiebreak_that_empties_the_deck_cannot_draw_the_contests_own_cards(table):
    run_down(table, "6S KS")
    table.play("gm", "call_action", player="ann", stat="strength")
    table.dealer.draws = ["6S", "KS", "KS", "6S", "2C"]
    table.match.play("ann", {"type": "act"})
    assert table.dealer.draws == ["KS", "6S"]
    assert table.result("ann") == "won"


def test_the_opposing_card_is_discarded_before_a_confidence_card_is_drawn(table):
    run_down(table, "KS")
    table.act("ann", "charm", "KS KS")
    assert table.see("hand", "ann") == ["KS"]


def test_a_new_deck_is_added_when_there_are_no_discards(table):
    run_down(table, "")
    # Every tiebreak is tied until the whole deck lies in this one contest.
    pairs = [f"{rank}{suit}" for rank in RANKS if rank not in ("6", "7") for suit in "CDHS"]
    table.act("ann", "strength", " ".join(["6C", "6D", "6S", "7C", "7D", *pairs, "7H", "2C"]))
    assert table.result("ann") == "won"
    assert table.see("deck") == 51


def test_tied_sides_draw_again_among_themselves_in_the_order_given(table):
    draws = "5C 9C 5D 9D KC  2C 3C 4C 3D  8C 10C"
    table.play("gm", "initiative", draws, sides=["a", "b", "c", "d", "e"])
    assert table.see("initiative") == ["e", "d", "b", "c", "a"]


def test_initiative_is_shown_and_not_enforced(table):
    assert table.see("initiative") is None
    table.play("gm", "initiative", "KC 2C", sides=["posse", "ann"])
    table.act("ann", "strength", "3C")
    assert table.result("ann") == "won"


def test_initiative_is_the_gms_and_takes_two_to_six_distinct_names(table):
    table.refuse("ann", "initiative", sides=["us", "them"])
    table.refuse("gm", "initiative", sides=["Us", "us "])
    for sides in (["us"], list("abcdefg"), ["us", " "]):
        with pytest.raises(ValueError, match="sides"):
            table.play("gm", "initiative", sides=sides)
