"""What is told of a contest, from the call to the cost."""

from facedown.engine.base import Event, Seat
from facedown.engine.words import Message, Told, Who, Words, _, listed, sentences, told
from facedown.games.stack import events
from facedown.games.stack.state.contest import Play
from facedown.games.stack.state.sheet import Stat
from facedown.games.stack.terms import TERMS

_Values = dict[str, Words]


def tell(event: Event) -> Told | None:
    match event:
        case events.ActionCalled():
            return told(_call(event))
        case events.ResistCalled():
            return told(_danger(event))
        case events.Answered():
            who, stat = Who(event.seat), TERMS[event.stat]
            return told(_("{who} is ready, with {stat}.", who=who, stat=stat))
        case events.Shown():
            return told(sentences(_played(event.seat, event.stat, event.play), _opposed(event)))
        case events.TiebreakDrawn():
            return told(_tie(event))
        case events.FellBehind():
            return told(_("{who} is about to lose. Will anyone help?", who=Who(event.seat)))
        case events.Pledged():
            who, stat, friend = Who(event.helper), TERMS[event.stat], Who(event.seat)
            return told(
                _("{who} offers their {stat} to {friend}.", who=who, stat=stat, friend=friend)
            )
        case events.Retracted():
            who, friend = Who(event.helper), Who(event.seat)
            return told(_("{who} takes back their offer to {friend}.", who=who, friend=friend))
        case events.Lapsed():
            return told(
                _(
                    "{who} is caught up in another contest, so their offer to {friend} lapses.",
                    who=Who(event.helper),
                    friend=Who(event.seat),
                )
            )
        case events.Helped():
            return told(_help(event))
        case events.Settled():
            return told(_result(event), tone="bad" if event.winner is None else "good")
        case events.Dropped():
            who = Who(event.seat)
            return told(_("{who}’s contest is called off, at no cost to anyone.", who=who))
        case events.Burned():
            return told(_cost(event), tone="bad")
    return None


def _call(event: events.ActionCalled) -> Message:
    who, stat = Who(event.seat), TERMS[event.stat]
    if event.against is None:
        return _("{who} must try {stat}.", who=who, stat=stat)
    return _("{who} must try {stat} against {rival}.", who=who, stat=stat, rival=Who(event.against))


def _danger(event: events.ResistCalled) -> Message:
    if len(event.seats) == 1:
        return _("{who} must resist.", who=Who(event.seats[0]))
    return _("{players} must resist.", players=listed(map(Who, event.seats)))


def _played(seat: Seat, stat: Stat, play: Play) -> Message:
    values: _Values = {"who": Who(seat), "stat": TERMS[stat], "value": play.value}
    if play.fills is None:
        return _("{who} plays {stat} {value}.", **values)
    if play.fills == play.value:
        return _("{who} reveals the {card}: {stat} {value}.", card=play.card, **values)
    return _(
        "{who} reveals the {card}: {stat} {value} this once, and {later} from now on.",
        card=play.card,
        later=play.fills,
        **values,
    )


def _opposed(event: events.Shown) -> Message:
    if event.rival:
        return _played(*event.rival, event.opposing)
    return _("The GM draws the {card}.", card=event.opposing.card)


def _tie(event: events.TiebreakDrawn) -> Message:
    values: _Values = {"who": Who(event.seat), "card": event.cards[0], "other": event.cards[1]}
    if event.rival is None:
        return _("A tie! {who} draws the {card}, and the GM the {other}.", **values)
    rival = Who(event.rival)
    return _("A tie! {who} draws the {card}, and {rival} the {other}.", rival=rival, **values)


def _help(event: events.Helped) -> Message:
    aid, play = event.aid, event.aid.play
    values: _Values = {"who": Who(aid.helper), "friend": Who(event.seat), "stat": TERMS[aid.stat]}
    if play.card.rank.isdigit():
        return _("{who} helps {friend} with {stat}, adding the {card}.", card=play.card, **values)
    return _(
        "{who} helps {friend} with {stat}, adding the {card} as {value}.",
        card=play.card,
        value=play.value,
        **values,
    )


def _result(event: events.Settled) -> Message:
    more, less = event.totals
    if event.winner is None:
        assert event.loser is not None
        if more == less:
            return _("{who} loses, on the tiebreak.", who=Who(event.loser))
        return _("{who} loses, {less} to {more}.", who=Who(event.loser), less=less, more=more)
    who = Who(event.winner)
    if event.loser is None:
        if more == less:
            return _("{who} wins, on the tiebreak.", who=who)
        return _("{who} wins, {more} to {less}.", who=who, more=more, less=less)
    rival = Who(event.loser)
    if more == less:
        return _("{who} beats {rival}, on the tiebreak.", who=who, rival=rival)
    return _("{who} beats {rival}, {more} to {less}.", who=who, rival=rival, more=more, less=less)


def _cost(event: events.Burned) -> Message:
    values: _Values = {"who": Who(event.seat), "stat": TERMS[event.stat]}
    if event.out:
        return _("{who}’s {stat} turns face down. It was their last, and they are out.", **values)
    if event.cause == "lost":
        return _("{who}’s {stat} turns face down. It did not save them.", **values)
    if event.cause == "was_helped":
        return _("{who}’s {stat} turns face down. That is the price of taking help.", **values)
    return _("{who}’s {stat} turns face down. That is the price of helping.", **values)
