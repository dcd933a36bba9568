"""Tells people who are away that the table wants them. `Alerts` is all that the rest sees.

A move writes its alerts in its own transaction (`posting`), and they are sent later (`sender`).
The log says only that a seat has asked for alerts. That is how every process knows, with no query,
which tables can skip all this.
"""

from facedown.alerts.addresses import MAX_URL, Address, Kind
from facedown.alerts.office import Alerts

__all__ = ["MAX_URL", "Address", "Alerts", "Kind"]
