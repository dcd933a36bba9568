"""What the referee says of the table's own events."""

from collections.abc import Iterator

from facedown.engine.base import Event
from facedown.engine.game import AnyGame
from facedown.engine.words import Message, Told, Who, _, told
from facedown.tables import events as e
from facedown.tables.log.record import Record


def tell(game: AnyGame, record: Record[Event], event: Event) -> Message | None:
    match event:
        case e.Started(keep=True):
            return _("The next chapter begins, in a game of {game}.", game=game.title)
        case e.Started():
            return _("A game of {game} begins.", game=game.title)
        case e.Locked(on=True):
            return _("The host locks the table.")
        case e.Locked():
            return _("The host unlocks the table.")
        case e.ModelAllowed(on=True):
            return _("The host turns the language model on.")
        case e.ModelAllowed():
            return _("The host turns the language model off.")
        case e.Undone():
            return _("{who} undoes the latest move.", who=Who(event.by))
        case e.Redone():
            return _("{who} puts the undone move back.", who=Who(event.by))
        case e.Nudged():
            return _("{who} nudges {friend}.", who=Who(event.by), friend=Who(event.seat))
        case e.VotesEnded():
            return _("The host is back, so the vote for a new one is off.")
        case e.Paused(on=True):
            return _("Someone has paused the game.")
        case e.Paused():
            return _("The game goes on.")
        case _:
            return _of_seats(record, event)


def hints(game: AnyGame, record: Record[Event]) -> Iterator[Told]:
    for event in record.events:
        # A later release may have hints that this one does not.
        if (
            isinstance(event, e.Hinted)
            and game.improv
            and (hint := game.improv.hints.get(event.hint.id))
        ):
            if seat := event.hint.seat:
                yield told(_("Hint for {who}: {hint}", who=Who(seat), hint=hint), "hint")
            else:
                yield told(_("Hint: {hint}", hint=hint), "hint")


def _of_seats(record: Record[Event], event: Event) -> Message | None:
    match event:
        case e.Seated() if not record.plays:
            return _("{who} sits down for the next game.", who=Who(event.seat))
        case e.Unseated(by_host=True):
            return _("The host removes {who} from the table.", who=Who(event.seat))
        case e.Unseated() if not record.plays:
            return _("{who} leaves the table.", who=Who(event.seat))
        case e.SeatHandedOver() if event.by == event.seat:
            return _("{who} hands their seat to someone else.", who=Who(event.seat))
        case e.SeatHandedOver():
            return _(
                "{host} hands over the seat of {who}.", host=Who(event.by), who=Who(event.seat)
            )
        case e.SeatRegained(by=None):
            return _(
                "{who} is back on another browser, let in by whoever runs the server.",
                who=Who(event.seat),
            )
        case e.SeatRegained() if event.by == event.seat:
            return _("{who} moves to another browser.", who=Who(event.seat))
        case e.SeatRegained(by=str(friend)):
            return _(
                "{who} is back on another browser, let in by {friend}.",
                who=Who(event.seat),
                friend=Who(friend),
            )
        case e.Renamed() if event.was:
            return _("{old} is now called {new}.", old=event.was, new=event.name)
        case e.HostChosen() if record.seq > 0:
            return _("{who} is now the host.", who=Who(event.seat))
        case e.Voted():
            return _(
                "{who} votes for {candidate} as host.",
                who=Who(event.seat),
                candidate=Who(event.candidate),
            )
        case e.StoodIn(on=True) if not record.plays:
            return _("A bot stands in for {who}.", who=Who(event.seat))
        case e.StoodIn(on=False):
            return _("{who} takes over from the bot.", who=Who(event.seat))
        case _:
            return None
