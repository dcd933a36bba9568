"""What the referee says of ways and of the oracle. A book keeps it, unlike housekeeping."""

from collections.abc import Iterable, Iterator

from facedown.engine.base import Event
from facedown.engine.cards import Card
from facedown.engine.oracle import Odds
from facedown.engine.words import Message, Told, Who, _, told
from facedown.tables import events as e

_ANSWERS = {
    "yes_and": told(_("Yes, and more besides."), "good"),
    "yes_but": told(_("Yes, but there is a catch."), "good"),
    "no_but": told(_("No, but all is not lost."), "bad"),
    "no_and": told(_("No, and it is worse than that."), "bad"),
}


def tell(events: Iterable[Event]) -> Iterator[Told]:
    for event in events:
        match event:
            case e.WayChosen(by=None):
                yield told(_("Chance chooses: {way}", way=event.label))
            case e.WayChosen(by=str(seat)):
                yield told(_("{who} chooses: {way}", who=Who(seat), way=event.label))
            case e.OracleAsked():
                yield told(_drawn(event.odds, event.card))
                yield _ANSWERS[event.answer]


def _drawn(odds: Odds, card: Card) -> Message:
    match odds:
        case "unlikely":
            return _("It is unlikely, and the oracle turns up {card}.", card=card)
        case "even":
            return _("At even odds, the oracle turns up {card}.", card=card)
        case "likely":
            return _("It is likely, and the oracle turns up {card}.", card=card)
