"""What a seat can do now, and what each choice would bring."""

from collections.abc import Iterator, Mapping

from facedown.engine.base import Offer, Seat
from facedown.engine.cards import Card
from facedown.engine.frozen import Frozen
from facedown.games.destiny import moves, terms
from facedown.games.destiny.outcomes import (
    DIFFICULTIES,
    EASIER,
    NEEDS,
    Difficulty,
    Forecast,
    forecast,
)
from facedown.games.destiny.rules import guards
from facedown.games.destiny.state import STORYTELLER, Challenge, Sheet, Topic
from facedown.games.destiny.suits import SUITS, Suit
from facedown.games.destiny.view import DestinyView


class Easing(Frozen):
    """What a competency or a bennie would make of a challenge."""

    difficulty: Difficulty | None
    """None is easier than easy: a Yes, with no card spent."""


class Refill(Frozen):
    cards: Mapping[Suit, int]


class Needs(Frozen):
    """The lowest rank that says Yes, at each difficulty."""

    ranks: Mapping[Difficulty, str]


_NEEDS = Needs(ranks=NEEDS)


def forecasts(view: DestinyView, challenge: Challenge) -> dict[Card, Forecast]:
    """What each card in the viewer's hand would do."""
    suit, difficulty, plain_miss = challenge.suit, challenge.difficulty, view.options.plain_miss
    return {card: forecast(card, suit, difficulty, plain_miss=plain_miss) for card in view.hand}


def offers(view: DestinyView) -> Iterator[Offer]:
    if view.role == STORYTELLER.id:
        return _storyteller(view)
    if view.me in view.players:
        return _player(view, view.players[view.me])
    return _newcomer(view)


def _newcomer(view: DestinyView) -> Iterator[Offer]:
    prompt = f"create-{view.retired.get(view.me, 0)}"
    for strong in SUITS:
        if others := tuple(s for s in SUITS if not guards.against_creating(view, strong, s)):
            move = moves.Create(strong=strong, weak=others[0], prompt=prompt)
            yield Offer(move=move, choices={"weak": others}, due=True)


def _player(view: DestinyView, sheet: Sheet) -> Iterator[Offer]:
    if sheet.challenge:
        yield from _answers(view, sheet, sheet.challenge)
    yield from _either(view, view.me, sheet)
    if not guards.against_refreshing(view):
        refresh = moves.Refresh(prompt=_prompt(sheet, "hand"))
        yield Offer(move=refresh, outcome=Refill(cards=sheet.full_hand), due=bool(sheet.challenge))
    held = dict.fromkeys(view.hand)
    if cards := tuple(card for card in held if not guards.against_swapping(view, card)):
        swap = moves.Swap(card=cards[0], prompt=_prompt(sheet, "hand"))
        yield Offer(move=swap, choices={"card": cards})
    if not guards.against_proposing(view):
        propose = moves.Propose(prompt=_prompt(sheet, "proposal"))
        yield Offer(move=propose, choices={"suit": (None, *SUITS)})
    if not guards.against_describing(view):
        yield Offer(move=moves.Describe(prompt=_prompt(sheet, "details")))


def _answers(view: DestinyView, sheet: Sheet, challenge: Challenge) -> Iterator[Offer]:
    prompt = _prompt(sheet, "challenge")
    for card, outcome in forecasts(view, challenge).items():
        if not guards.against_playing(view, card):
            yield Offer(move=moves.Play(card=card, prompt=prompt), outcome=outcome, due=True)
    if not guards.against_conceding(view):
        yield Offer(move=moves.Concede(prompt=prompt), due=True)
    if not guards.against_easing(view):
        yield Offer(move=moves.Ease(prompt=prompt), outcome=_easing(challenge))


def _storyteller(view: DestinyView) -> Iterator[Offer]:
    for player, sheet in view.players.items():
        prompt = _prompt(sheet, "challenge")
        if not guards.against_withdrawing(view, player):
            yield Offer(move=moves.Withdraw(player=player, prompt=prompt))
        if not guards.against_challenging(view, player):
            suit = (sheet.proposal and sheet.proposal.suit) or sheet.strong
            move = moves.SetChallenge(player=player, suit=suit, difficulty="typical", prompt=prompt)
            yield Offer(
                move=move, choices={"suit": SUITS, "difficulty": DIFFICULTIES}, outcome=_NEEDS
            )
        yield from _either(view, player, sheet)
        prompt = _prompt(sheet, "damage")
        if not guards.against_damage(view, player):
            damage = moves.Damage(player=player, suit=SUITS[0], prompt=prompt)
            yield Offer(move=damage, choices={"suit": SUITS})
        if hurt := tuple(suit for suit in SUITS if not guards.against_recovery(view, player, suit)):
            recover = moves.Recover(player=player, suit=hurt[0], prompt=prompt)
            yield Offer(move=recover, choices={"suit": hurt})
    if not guards.against_title(view):
        yield Offer(move=moves.SetTitle(title=view.title, prompt=f"title-{view.titles}"))


def _either(view: DestinyView, player: Seat, sheet: Sheet) -> Iterator[Offer]:
    """What is open to both a player and the storyteller."""
    if not guards.against_invoking(view, player):
        source = next(iter(sheet.character.competencies), terms.UNNAMED)
        invoke = moves.Invoke(player=player, source=source, prompt=_prompt(sheet, "challenge"))
        yield Offer(move=invoke, outcome=_easing(view.challenge_of(player)))
    if not guards.against_dismissing(view, player):
        yield Offer(move=moves.Dismiss(player=player, prompt=_prompt(sheet, "proposal")))


def _easing(challenge: Challenge) -> Easing:
    return Easing(difficulty=EASIER[challenge.difficulty])


def _prompt(sheet: Sheet, topic: Topic) -> str:
    return f"{topic}-{sheet.changed[topic]}"
