"""The whole outcome table, played through a match and checked against a table written out here."""

import pytest

from facedown.games import GAMES
from facedown.games.destiny.suits import PIPS
from facedown.web.render.templating import environment, macros
from tests.support.destiny import Destiny

# rank: hard, typical, easy, then in a wrong suit. A star marks a Yes that was lost.
TABLE = """
    K   yes_and  yes_and  yes_and  no_and*
    Q   yes      yes      yes      no*
    J   yes_but  yes_but  yes_but  no_but*
    10  no_and*  yes_and  yes_and  no_and*
    9   no*      yes      yes      no*
    8   no_but*  yes_but  yes_but  no_but*
    7   no_and*  no_and*  yes_and  no_and*
    6   no*      no*      yes      no*
    5   no_but*  no_but*  yes_but  no_but*
    4   no_and   no_and   no_and   no_and
    3   no       no       no       no
    2   no_but   no_but   no_but   no_but
    A   bennie   bennie   bennie   bennie
    X   bennie   bennie   bennie   bennie
"""
ROWS = {rank: cells for rank, *cells in map(str.split, TABLE.strip().splitlines())}
COLUMNS = ["hard", "typical", "easy"]
KINDS = {"C": "mental", "D": "social", "H": "spiritual", "S": "physical"}


def expected(rank, pip, suit, difficulty, plain_miss):
    cell = ROWS[rank][COLUMNS.index(difficulty) if KINDS[pip] == suit else 3]
    return "no" if plain_miss and cell.endswith("*") else cell.rstrip("*")


def table_where_someone_holds(card, plain_miss):
    """Clubs and diamonds have no joker before the second deck, which the fourth player brings."""
    table = Destiny("2S 3S 4S 2C 3C 2D 2H 3H", plain_miss=plain_miss)
    table.seat("bo", "5S 6S 7S 4C 5C 3D 4H 5H")
    table.seat("cy", "8S 9S 10S 6C 7C 4D 6H 7H")
    hand = ["KS", "QS", "JS", "KC", "QC", "KD", "KH", "QH"]
    if card not in hand:
        hand[[held[-1] for held in hand].index(card[-1])] = card
    table.seat("di", " ".join(hand))
    return table


@pytest.mark.parametrize("plain_miss", [False, True])
@pytest.mark.parametrize("rank", ROWS)
def test_every_card_does_what_the_table_says_and_what_its_offer_foretold(rank, plain_miss):
    for pip in KINDS:
        for suit in KINDS.values():
            for difficulty, easier in zip(COLUMNS, [*COLUMNS[1:], None], strict=True):
                table = table_where_someone_holds(rank + pip, plain_miss)
                table.challenge(suit, difficulty, player="di")
                [offer] = [o for o in table.offered("di", "play") if o.move.card == rank + pip]
                [event] = table.play("di", "play", card=rank + pip)

                outcome = expected(rank, pip, suit, difficulty, plain_miss)
                assert getattr(event, "outcome", "bennie") == outcome == offer.outcome.now
                assert offer.outcome.easier == (
                    easier and expected(rank, pip, suit, easier, plain_miss)
                )


@pytest.mark.parametrize(
    ("card", "reason"), [("KS", "enough"), ("9S", "miss"), ("QD", "off_suit"), ("4C", "low")]
)
def test_a_result_says_why(card, reason):
    table = Destiny()
    table.spend(card)
    assert table.see("latest.reason") == reason


def test_the_page_draws_each_kind_of_challenge_with_the_suit_that_the_rules_give_it():
    assert macros(environment(games=GAMES), "destiny/words.html").PIPS == PIPS
