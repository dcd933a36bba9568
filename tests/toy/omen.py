"""Omen: each player holds one secret card, and turns it over to learn how something goes."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from pydantic import Field

from facedown.engine.base import Event, Move, Offer, Options, Role, Seat, State, View
from facedown.engine.cards import DECK, Card, Pile, without
from facedown.engine.frozen import replace
from facedown.engine.game import Game
from facedown.engine.guards import Objection, objection, require
from facedown.engine.text import OptionalPost
from facedown.engine.turn import Turn
from facedown.engine.words import N_, Credit, Told, Who, _, told

SEER = Role(id="seer", title=_("Seer"), with_article=_("the Seer"), single=True)
PLAYER = Role(id="player", title=_("player"), with_article=_("a player"))


class HouseRules(Options):
    lucky_aces: bool = Field(
        False, title=N_("Lucky aces"), description=N_("A black ace is a good omen.")
    )


class OmenState(State):
    options: HouseRules
    hands: Mapping[Seat, Card]
    pile: Pile = DECK
    turned: tuple[Card, ...] = ()


class Reveal(Move):
    type: Literal["reveal"] = "reveal"
    text: OptionalPost = ""


class Dealt(Event, tag="dealt"):
    seat: Seat
    card: Card


class Revealed(Event, tag="revealed"):
    seat: Seat
    card: Card
    good: bool
    text: str


class Returned(Event, tag="returned"):
    seat: Seat


def against_reveal(role: str | None) -> Objection | None:
    if role != PLAYER.id:
        return objection("wrong_role", _("Only a player can reveal an omen."))
    return None


def decide(turn: Turn[OmenState], seat: Seat, move: Reveal) -> None:
    require(against_reveal(turn.state.cast.roles[seat]))
    card = turn.state.hands[seat]
    good = card.red or (turn.state.options.lucky_aces and card.rank == "A")
    turn.emit(Revealed(seat=seat, card=card, good=good, text=move.text))
    arrive(turn, seat)


def arrive(turn: Turn[OmenState], seat: Seat) -> None:
    if turn.state.cast.roles[seat] == PLAYER.id:
        turn.emit(Dealt(seat=seat, card=turn.pick(turn.state.pile)))


def depart(turn: Turn[OmenState], seat: Seat) -> None:
    if seat in turn.state.hands:
        turn.emit(Returned(seat=seat))


def evolve(state: OmenState, event: Dealt | Revealed | Returned) -> OmenState:
    match event:
        case Dealt():
            hands = {**state.hands, event.seat: event.card}
            return replace(state, hands=hands, pile=without(state.pile, event.card))
        case Revealed():
            return replace(put_back(state, event.seat), turned=(*state.turned, event.card))
        case Returned():
            return put_back(state, event.seat)


def put_back(state: OmenState, holder: Seat) -> OmenState:
    hands = {seat: card for seat, card in state.hands.items() if seat != holder}
    return replace(state, hands=hands, pile=(*state.pile, state.hands[holder]))


class OmenView(View):
    latest: Card | None
    omens: int


def hand(state: OmenState, seat: Seat) -> Pile:
    return (state.hands[seat],) if seat in state.hands else ()


def public(state: OmenState) -> OmenView:
    return OmenView(
        roles=state.cast.roles,
        status=state.cast.status,
        achieved=state.cast.achieved,
        latest=state.turned[-1] if state.turned else None,
        omens=len(state.turned),
    )


def offers(view: OmenView) -> Iterator[Offer]:
    if not against_reveal(view.role):
        yield Offer(move=Reveal(prompt=f"omen {view.omens}"))


def tell(event: Event) -> Told | None:
    if not isinstance(event, Revealed):
        return None  # a deal is a secret, so the story says nothing of it
    who, card = Who(event.seat), event.card
    if event.good:
        return told(_("{who} turns the {card}: a good omen.", who=who, card=card), tone="good")
    return told(_("{who} turns the {card}: a bad omen.", who=who, card=card), tone="bad")


def credits(events: Sequence[Event]) -> list[Credit]:
    lucky = [event for event in events if isinstance(event, Revealed) and event.good]
    lines = tuple(_("{who}, by the {card}", who=Who(e.seat), card=e.card) for e in lucky)
    return [Credit(heading=_("Smiled upon"), lines=lines)] if lines else []


OMEN = Game(
    id="omen",
    title="Omen",
    blurb=_("Say what you try, and turn your card. Red goes well."),
    roles=(SEER, PLAYER),
    options=HouseRules,
    moves=(Reveal,),
    events=(Dealt, Revealed, Returned),
    start=lambda options: OmenState(options=options, hands={}),
    arrive=arrive,
    depart=depart,
    decide=decide,
    evolve=evolve,
    public=public,
    hand=hand,
    offers=offers,
    tell=tell,
    credits=credits,
)
