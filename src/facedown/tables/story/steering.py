"""What the referee says when people steer the story. A book keeps it, unlike housekeeping."""

from facedown.engine.base import Event
from facedown.engine.cards import Card
from facedown.engine.oracle import Odds
from facedown.engine.words import Message, Told, Who, _, sentences, told
from facedown.tables import events as e

_ANSWERS = {
    "yes_and": _("Yes, and more besides."),
    "yes_but": _("Yes, but there is a catch."),
    "no_but": _("No, but all is not lost."),
    "no_and": _("No, and it is worse than that."),
}


def tell(event: Event) -> Told | None:
    match event:
        case e.WayChosen(by=None):
            return told(_("Chance chooses: {way}", way=event.label))
        case e.WayChosen(by=str(seat)):
            return told(_("{who} chooses: {way}", who=Who(seat), way=event.label))
        case e.OracleAsked():
            return told(sentences(_drawn(event.odds, event.card), _ANSWERS[event.answer]))
        case _:
            return None


def _drawn(odds: Odds, card: Card) -> Message:
    match odds:
        case "unlikely":
            return _("It is unlikely, and the oracle turns up {card}.", card=card)
        case "even":
            return _("At even odds, the oracle turns up {card}.", card=card)
        case "likely":
            return _("It is likely, and the oracle turns up {card}.", card=card)
