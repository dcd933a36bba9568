"""Whether moves can be saved. Players are told little, so the operator is told why, once."""

import logging
import math
import time

from facedown.storage.errors import Corrupt, Fault, StorageError, Unavailable

_FRESH = 1.0
"""Seconds for which one write is proof that the next would work."""

_logger = logging.getLogger("facedown")


class Health:
    def __init__(self, *, logged: bool) -> None:
        self.damage: str | None = None
        """Unlike an outage, it does not pass."""
        self._logged = logged
        self._outage = False
        self._written = -math.inf

    @property
    def proven(self) -> bool:
        return not self._outage and time.monotonic() - self._written < _FRESH

    def wrote(self) -> None:
        if self._outage and self._logged:
            _logger.info("Moves are being saved again.")
        self._outage, self._written = False, time.monotonic()

    def failed(self, error: StorageError) -> None:
        if isinstance(error, Corrupt):
            if self._logged and not self.damage:
                _logger.error("%s", error)
            self.damage = str(error)
        elif isinstance(error, Unavailable | Fault):
            if self._logged and not self._outage:
                _logger.error("Moves are being refused. %s", error)
            self._outage = True
