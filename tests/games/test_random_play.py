"""What must hold in every game, checked over seeded random play.

Each game says where it keeps its cards in its own folder here, in `audit.py`.
"""

import json
import random
import re
from collections import Counter
from functools import cache, partial, reduce

import pytest

from facedown.engine import common, referee
from facedown.engine.cards import DECK, Card
from facedown.engine.codec import reader, to_json
from facedown.engine.errors import Malformed, Refused
from facedown.engine.game import one_of
from facedown.engine.words import ENGLISH, Who, _, card_name, listed, plainly, sentences, spelt
from facedown.games import GAMES
from tests.support.driver import Driver, NotingDealer, audit, choose, offers_to

# Unrest, size and length: from long games in which piles run out to tables that never settle.
TABLES = [(0.0, 3, 300), (0.02, 5, 300), (0.1, 4, 150), (0.3, 4, 100), (0.3, 2, 80), (0.1, 13, 60)]
SEEDS = (*range(24), 42)  # the last reaches a rare move: an offer of help is taken back


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture
def chance():
    return random.Random(1)


@cache
def histories(game_id):
    game = GAMES[game_id]
    house_rules = audit(game).OPTIONS
    played = []
    for seed in SEEDS:
        unrest, size, moves = TABLES[seed % len(TABLES)]
        options = house_rules[(seed + seed // len(TABLES)) % len(house_rules)]
        start = game.start(game.read_options(options))
        driver = Driver(game, start, seed, unrest=unrest, size=size, tastes=(1, 5, 5, 25))
        played.append(driver.run(moves).history)
    return played


def plays(game, every=1):
    return [played for history in histories(game.id) for played in history][::every]


def test_random_play_makes_every_kind_of_move(game):
    made = {type(played.move) for played in plays(game)}
    assert made == {*common.MOVES, *game.moves}


def test_each_card_is_in_exactly_one_place(game):
    for played in plays(game):
        assert audit(game).cards_found(played.after) == audit(game).cards_expected(played.after)


def test_every_offer_is_accepted_as_it_stands_and_with_any_of_its_choices(game, chance):
    for played in plays(game, every=5):
        for seat in played.after.cast.roles:
            for offer in offers_to(game, played.after, seat):
                assert offer.move.prompt
                for move in [offer.move, choose(game, offer, chance)][: 1 + bool(offer.choices)]:
                    turn = referee.play(game, played.after, seat, move, NotingDealer(chance))
                    assert turn.events, (seat, move)


@cache
def free_text(kind):
    """The fields of a move in which anything may be typed."""
    fields = kind.model_json_schema()["properties"]
    return {name for name, schema in fields.items() if "maxLength" in json.dumps(schema)}


def covers(offer, move):
    if type(offer.move) is not type(move):
        return False
    for name, value in move:
        if name in free_text(type(move)):
            continue
        allowed = (offer.choices or {}).get(name)
        if allowed is None:
            fits = value == getattr(offer.move, name)
        elif isinstance(value, tuple):
            fits = set(value) <= set(allowed) and len(set(value)) == len(value)
        else:
            fits = value in allowed
        if not fits:
            return False
    return True


def crossed(game, moves, chance):
    """A move with each field taken from any of these moves of one kind."""
    fields = {name: getattr(chance.choice(moves), name) for name in type(moves[0]).model_fields}
    try:
        return game.read_move({**fields, "prompt": None})
    except Malformed:
        return moves[0]


def test_a_move_that_no_offer_covers_is_refused_and_draws_nothing(game, chance):
    kinds = {}
    for played in plays(game):
        if not isinstance(played.move, common.Join):
            kinds.setdefault(played.move.type, []).append(played.move)
    refused = 0
    for played in plays(game, every=2):
        state = played.after
        seat = chance.choice([*state.cast.roles, "stranger"])
        offered = offers_to(game, state, seat)
        for moves in kinds.values():
            move = crossed(game, moves, chance)
            if not any(covers(offer, move) for offer in offered):
                dealer = NotingDealer(chance)
                try:
                    referee.play(game, state, seat, move, dealer)
                except Refused as refusal:
                    message = refusal.message
                else:
                    pytest.fail(f"{seat} was not offered {move!r}, yet it was accepted.")
                assert not dealer.given
                assert message[0].isupper()
                assert message.endswith((".", "?"))
                refused += 1
    assert refused > 1000


def test_a_prompt_is_stale_once_it_has_been_answered(game):
    for played in plays(game):
        if played.move.prompt is not None:
            again = [
                (o.move.type, o.move.prompt) for o in offers_to(game, played.after, played.seat)
            ]
            assert (played.move.type, played.move.prompt) not in again, played.move


def assert_whoever_is_awaited_can_answer(game, state):
    if state.cast.status == "playing" and state.cast.holder(game.narrator.id) is None:
        volunteer = common.Join(role=game.narrator.id)
        state = referee.play(game, state, "volunteer", volunteer, dealer=None).state
    awaited = game.view(state, None).waiting_on
    for seat in awaited:
        assert any(offer.due for offer in offers_to(game, state, seat)), f"{seat} cannot answer"
    assert not (awaited and state.cast.status == "over")


def test_whoever_is_awaited_can_answer_even_after_any_one_person_leaves(game, chance):
    for played in plays(game):
        assert_whoever_is_awaited_can_answer(game, played.after)
    for played in plays(game, every=3):
        for seat in played.before.cast.roles:
            left = referee.play(game, played.before, seat, common.Leave(), NotingDealer(chance))
            assert_whoever_is_awaited_can_answer(game, left.state)


def hands(game, state):
    return Counter(card for seat in state.cast.roles for card in game.view(state, seat).hand)


def goes_on(game, driver):
    """Whether random play soon ends the game, or thrice draws a card or gets an awaited answer."""
    answers = 0
    for _step in range(500):
        awaited = set(game.view(driver.state, None).waiting_on)
        driver.step()
        still = set(game.view(driver.state, None).waiting_on)
        answers += bool(driver.history[-1].drawn or awaited - still)
        if driver.over or answers == 3:
            return True
    return False


def test_no_state_is_a_dead_end_even_with_one_person_taken_away(game, chance):
    for seed, played in enumerate(plays(game, every=15)):
        driver = Driver(game, played.before, seed)
        if leaver := chance.choice([None, *played.before.cast.roles]):
            driver.play(leaver, common.Leave())
        driver.fill_vacancies()
        assert goes_on(game, driver), f"Play stops after {played.before} without {leaver}."


def test_stored_events_fold_to_the_same_state(game):
    stored = reader(list[one_of((*common.EVENTS, *game.events))])
    fold = partial(referee.evolve, game)
    for history in histories(game.id):
        state = history[0].before
        for played in history:
            state = reduce(fold, stored.decode(to_json(played.events)), state)
            assert state == played.after


def test_a_move_puts_its_story_text_on_one_event_at_most(game):
    for played in plays(game):
        assert sum(hasattr(event, "text") for event in played.events) <= 1, played.events


def sent(game, state, seat):
    view = game.view(state, seat)
    chances = game.chances(view) if game.chances else None
    return view.model_dump_json(), referee.offers(game, view), chances


def test_changing_cards_that_a_viewer_may_not_know_changes_nothing_for_them(game, chance):
    changed = 0
    for played in plays(game, every=2):
        state = played.after
        for seat in {None: 0, played.seat: 0, chance.choice([None, *state.cast.roles]): 0}:
            disguised = audit(game).disguise(state, seat, chance)
            assert audit(game).cards_found(disguised) == audit(game).cards_found(state)
            assert sent(game, disguised, seat) == sent(game, state, seat)
            changed += disguised != state
    assert changed > 100


def shown(words):
    return {piece for piece in spelt(words, ENGLISH) if isinstance(piece, Card)}


def named(words, cards):
    """Those of the cards that the words give away: as a value at any depth, a name or a code."""
    text = plainly(words)
    codes = set(re.findall(r"\w+", text))
    return {card for card in cards if card in codes or name_of(card) in text}


@cache
def name_of(card):
    return plainly(card)


@pytest.mark.parametrize(
    "leak",
    [Card.of("QS"), "QS", "queen of spades", card_name(Card.of("QS"))],
    ids=["card", "code", "text", "name"],
)
def test_a_card_is_noticed_however_it_gets_into_a_message(leak):
    inner = _("{who} holds {cards}.", who=Who("ann"), cards=listed([Card.of("2H"), leak]))
    assert named(sentences(_("Look."), inner), DECK) == {"QS", "2H"}


def test_the_story_names_no_card_that_is_still_hidden(game):
    for history in histories(game.id):
        dealt = Counter()
        for played in history:
            dealt.update(played.drawn)
            state = played.before
            for event in played.events:
                earlier, state = state, referee.evolve(game, state, event)
                if not (told := referee.tell(game, event)):
                    continue
                # Someone who leaves discards their hand unseen.
                held = hands(game, earlier if isinstance(played.move, common.MOVES) else state)
                copies = audit(game).cards_expected(state)
                hidden = [c for c in map(Card.of, copies) if min(dealt[c], copies[c]) <= held[c]]
                assert not named(told.words, hidden), event


def test_the_credits_name_only_cards_that_everyone_has_seen(game):
    for history in histories(game.id):
        events = [event for played in history for event in played.events]
        told = [told.words for event in events if (told := referee.tell(game, event))]
        seen = {card for words in told for card in shown(words)}
        unseen = set(map(Card.of, audit(game).cards_expected(history[-1].after))) - seen
        credits = game.credits(events)
        assert credits
        for credit in credits:
            for words in (credit.heading, *credit.lines):
                assert not named(words, unseen), words
