"""Which seat each token opens. The log has only their hashes."""

from facedown.engine.base import Seat


class Tokens:
    def __init__(self) -> None:
        self.seats: dict[str, Seat] = {}
        """By the hashes of the tokens that still work."""
        self.issued: dict[str, int] = {}
        """The version at which each was issued, by its hash, whether or not it has ended."""
        self.owned: frozenset[Seat] = frozenset()
        """The seats to which somebody holds one."""

    def issue(self, seat: Seat, hash: str, version: int) -> None:
        self.end(seat)
        self.seats[hash] = seat
        self.issued[hash] = version
        self.owned |= {seat}

    def end(self, seat: Seat) -> None:
        self.seats = {hash: holder for hash, holder in self.seats.items() if holder != seat}
        self.owned -= {seat}
