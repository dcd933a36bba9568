"""What the table is told of each event."""

from facedown.engine.base import Event, Seat
from facedown.engine.words import Told, Who, Words, listed, told
from facedown.games.stack import events
from facedown.games.stack.state.contest import Play
from facedown.games.stack.state.sheet import Stat

_WHY_BURNED: dict[events.Cause, str] = {
    "lost": "It did not save them.",
    "was_helped": "That is the price of taking help.",
    "helped": "That is the price of helping.",
}


def tell(event: Event) -> Told | None:
    return _of_contests(event) or _of_the_table(event)


def _of_the_table(event: Event) -> Told | None:
    match event:
        case events.PremiseSet():
            details = {"Title": event.title, "Genre": event.genre, "Objective": event.objective}
            lines = [_sentence(f"{label}: {text}") for label, text in details.items() if text]
            return told(" ".join(lines)) if lines else None
        case events.Described():
            who = ", ".join(filter(None, (event.name, event.occupation)))
            looks = event.appearance and f"Appearance: {event.appearance}"
            known = " ".join(map(_sentence, filter(None, (who, looks))))
            return told(Who(event.seat), f"’s character: {known}") if known else None
        case events.Restocked(new_deck=True):
            return told("The deck runs out with nothing discarded, so a new one is added.")
        case events.Restocked():
            return told("The deck runs out, and the discards take its place.")
        case events.Dealt(again=True):
            return told(Who(event.seat), " is dealt in again, as someone new.")
        case events.Placed():
            shown = f": anyone can see that their {event.stat.title()} is {event.value}."
            return told(Who(event.seat), " lays down the ", event.card, shown)
        case events.Proposed():
            how = f" with {event.stat.title()}" if event.stat else ""
            return told(Who(event.seat), f" wants to try something{how}.")
        case events.Dismissed():
            return told("No contest is called for what ", Who(event.seat), " had in mind.")
        case events.InitiativeDrawn():
            words = ["Initiative: "]
            for side, cards in event.order:
                words += [f"{side} (", listed(cards), "), then "]
            return told(*words[:-1], ").")
    return None


def _of_contests(event: Event) -> Told | None:
    match event:
        case events.ActionCalled():
            rival = () if event.against is None else (" against ", Who(event.against))
            return told(Who(event.seat), f" must try {event.stat.title()}", *rival, ".")
        case events.ResistCalled():
            return told(listed(map(Who, event.seats)), " must resist.")
        case events.Answered():
            return told(Who(event.seat), f" is ready, with {event.stat.title()}.")
        case events.Shown():
            return told(*_played(event.seat, event.stat, event.play), " ", *_opposed(event))
        case events.TiebreakDrawn():
            other = "the GM" if event.rival is None else Who(event.rival)
            first = (Who(event.seat), " draws the ", event.cards[0])
            return told("A tie! ", *first, ", and ", other, " the ", event.cards[1], ".")
        case events.FellBehind():
            return told(Who(event.seat), " is about to lose. Will anyone help?")
        case events.Pledged():
            gift = f" offers their {event.stat.title()} to "
            return told(Who(event.helper), gift, Who(event.seat), ".")
        case events.Helped(aid=aid):
            gift = f" with {aid.stat.title()}, adding the "
            worth = "." if aid.play.card.rank.isdigit() else f" as {aid.play.value}."
            return told(Who(aid.helper), " helps ", Who(event.seat), gift, aid.play.card, worth)
        case events.Settled():
            return _result(event)
        case events.Dropped():
            return told(Who(event.seat), "’s contest is called off, at no cost to anyone.")
        case events.Burned():
            why = "It was their last, and they are out." if event.out else _WHY_BURNED[event.cause]
            return told(
                Who(event.seat), f"’s {event.stat.title()} turns face down. {why}", tone="bad"
            )
    return None


def _played(seat: Seat, stat: Stat, play: Play) -> Words:
    if play.fills is None:
        return (Who(seat), f" plays {stat.title()} {play.value}.")
    later = "" if play.fills == play.value else f" this once, and {play.fills} from now on"
    return (Who(seat), " reveals the ", play.card, f": {stat.title()} {play.value}{later}.")


def _opposed(event: events.Shown) -> Words:
    if event.rival:
        return _played(*event.rival, event.opposing)
    return ("The GM draws the ", event.opposing.card, ".")


def _result(event: events.Settled) -> Told:
    more, less = event.totals
    if event.winner is None:
        assert event.loser is not None
        score = "on the tiebreak" if more == less else f"{less} to {more}"
        return told(Who(event.loser), f" loses, {score}.", tone="bad")
    score = "on the tiebreak" if more == less else f"{more} to {less}"
    beaten = (" wins",) if event.loser is None else (" beats ", Who(event.loser))
    return told(Who(event.winner), *beaten, f", {score}.", tone="good")


def _sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."
