"""Which of a seat's waiting alerts is worth sending. Pure: the sender supplies the facts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from facedown.storage.alerts import Alert, Reason, Recipient

_BY_WEIGHT: tuple[Reason, ...] = ("nudged", "asked", "awaited", "named")


class Choice(NamedTuple):
    send: Alert | None
    stale: list[Alert]
    """Never to be sent."""
    covered: Sequence[Alert] = ()
    """Done with once `send` has gone, itself among them."""


def choose(
    recipient: Recipient,
    waiting: Sequence[Alert],
    stands: Callable[[Alert], bool],
    *,
    present: bool,
    ripe: float,
) -> Choice:
    """`waiting` is oldest first. `stands` says whether the table still bears an alert out, and
    `ripe` is the delay before now."""
    if trials := [alert for alert in waiting if alert.reason == "trial"]:
        return Choice(trials[-1], [], trials)
    turns = [alert for alert in waiting if alert.reason == "awaited"]

    def matters(alert: Alert) -> bool:
        if alert.reason != "nudged" and recipient.told > recipient.seen and not present:
            return False  # they have not been back since the last one
        unread = alert == turns[-1] if alert.reason == "awaited" else alert.written > recipient.seen
        return unread and stands(alert)

    live = set(filter(matters, waiting))
    stale = [alert for alert in waiting if alert not in live]
    if present or not any(max(alert.written, recipient.seen) <= ripe for alert in live):
        return Choice(None, stale)
    best = min(live, key=lambda alert: (_BY_WEIGHT.index(alert.reason), -alert.entry))
    return Choice(best, stale, list(live))
