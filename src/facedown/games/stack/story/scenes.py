"""What is told between contests: of the premise, the characters, the deck and who goes first."""

from functools import reduce

from facedown.engine.base import Event, Seat
from facedown.engine.frozen import replace
from facedown.engine.words import Told, Who, Words, _, listed, sentences, told
from facedown.games.stack import events
from facedown.games.stack.terms import TERMS


def tell(event: Event) -> Told | None:
    match event:
        case events.PremiseSet():
            return _premise(event)
        case events.Described():
            return _character(event)
        case events.Restocked(new_deck=True):
            return told(_("The deck runs out with nothing discarded, so a new one is added."))
        case events.Restocked():
            return told(_("The deck runs out, and the discards take its place."))
        case events.Dealt(again=True):
            return told(_("{who} is dealt in again, as someone new.", who=Who(event.seat)))
        case events.Placed():
            return told(
                _(
                    "{who} lays down the {card}: anyone can see that their {stat} is {value}.",
                    who=Who(event.seat),
                    card=event.card,
                    stat=TERMS[event.stat],
                    value=event.value,
                )
            )
        case events.Proposed(stat=str(stat)):
            who = Who(event.seat)
            return told(_("{who} wants to try something with {stat}.", who=who, stat=TERMS[stat]))
        case events.Proposed():
            return told(_("{who} wants to try something.", who=Who(event.seat)))
        case events.Dismissed():
            return told(
                _("What {who} has in mind gets no contest of its own.", who=Who(event.seat))
            )
        case events.InitiativeDrawn():
            return _initiative(event)
    return None


def premise_by(event: events.PremiseSet, seat: Seat) -> Told | None:
    who, rest = Who(seat), _premise(replace(event, title=""))
    if event.title:
        change = _("{who} calls the story “{title}”.", who=who, title=event.title)
    elif "title" in event.cleared:
        change = _("{who} takes away the story’s title.", who=who)
    elif rest:
        change = _("{who} sets the story.", who=who)
    else:
        return None
    return told(sentences(change, rest.words if rest else None))


def _premise(event: events.PremiseSet) -> Told | None:
    news = sentences(
        event.title and _("Title: {title}", title=_stopped(event.title)),
        event.genre and _("Genre: {genre}", genre=_stopped(event.genre)),
        event.objective and _("Objective: {objective}", objective=_stopped(event.objective)),
    )
    return told(news) if news.items else None


def _character(event: events.Described) -> Told | None:
    who, looks = Who(event.seat), event.appearance and _stopped(event.appearance)
    if known := [detail for detail in (event.name, event.occupation) if detail]:
        details = listed((*known[:-1], _stopped(known[-1])), "comma")
        return told(
            sentences(
                _("{who}’s character: {details}", who=who, details=details),
                looks and _("Appearance: {looks}", looks=looks),
            )
        )
    if looks:
        return told(_("{who}’s character: Appearance: {looks}", who=who, looks=looks))
    return None


def _initiative(event: events.InitiativeDrawn) -> Told:
    sides = [_("{side} ({cards})", side=side, cards=listed(cards)) for side, cards in event.order]
    order = reduce(lambda before, after: _("{a}, then {b}", a=before, b=after), sides)
    tie = _("{sides} tie, and draw again.", sides=listed(event.tied)) if event.tied else None
    return told(sentences(tie, _("Initiative: {order}.", order=order)))


def _stopped(typed: str) -> Words:
    """With a full stop, unless its writer gave it an ending."""
    return typed if typed.endswith(tuple(".!?…。！？")) else _("{typed}.", typed=typed)
