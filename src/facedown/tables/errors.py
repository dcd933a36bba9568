"""What can be wrong with a request besides its move. Each carries a sentence."""

from facedown.engine.errors import Refused
from facedown.engine.words import Message, Series, _


class NoSuchTable(Refused):
    def __init__(self) -> None:
        super().__init__("no_such_table", _("There is no table with that code."))


class WrongToken(Refused):
    def __init__(self, cause: Message | Series | None = None) -> None:
        lost = _("That seat is not yours, or no longer is. Ask the host for a new link.")
        super().__init__("wrong_token", cause or lost)


class LockedOut(Refused):
    def __init__(self) -> None:
        super().__init__("locked", _("This table is locked. Ask its host to let you in."))


class Damaged(Refused):
    def __init__(self, cause: Message) -> None:
        super().__init__("damaged", cause)
