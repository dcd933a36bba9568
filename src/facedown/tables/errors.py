"""What can be wrong with a request besides its move. Each carries a sentence."""

from facedown.engine.errors import Refused


class NoSuchTable(Refused):
    def __init__(self) -> None:
        super().__init__("no_such_table", "There is no table with that code.")


class WrongToken(Refused):
    def __init__(
        self, cause: str = "That seat is not yours, or no longer is. Ask the host for a new link."
    ) -> None:
        super().__init__("wrong_token", cause)


class LockedOut(Refused):
    def __init__(self) -> None:
        super().__init__("locked", "This table is locked. Ask its host to let you in.")


class Damaged(Refused):
    def __init__(self, cause: str) -> None:
        super().__init__("damaged", f"This table cannot be opened: {cause}.")
