"""Adds a narrator's own pack to a table. It is read on another thread, with the table unlocked."""

import codecs
import re

from facedown.engine.errors import Refused
from facedown.engine.words import _, amount
from facedown.packs.problems import BadPack
from facedown.packs.reader import read_text
from facedown.tables.log.record import Signature
from facedown.tables.pacing import aside
from facedown.tables.rules.bots import packs
from facedown.tables.rules.draft import Draft
from facedown.tables.table import Table

MAX_BYTES = 300_000
MAX_SENT = 3 * MAX_BYTES
"""Of a request: a form may hold a file and a pasted text, and UTF-16 is twice the size."""
_FENCED = re.compile(r"(\s*+)```\w*+[ \t]*+(\n.*\n)```\s*+", re.DOTALL)


class Unusable(Refused):
    """`problems` are as `facedown packs check` lists them."""

    def __init__(self, *problems: str) -> None:
        super().__init__("bad_pack", _("That pack cannot be used yet."))
        self.problems = problems


class PackTooLarge(Refused):
    def __init__(self) -> None:
        words = _("That pack is too large: the limit is {bytes} bytes.", bytes=amount(MAX_BYTES))
        super().__init__("too_large", words)


class NotText(Refused):
    def __init__(self) -> None:
        words = _("That file is not UTF-8 text. Save it again with UTF-8 as its encoding.")
        super().__init__("not_text", words)


def text_of(file: bytes) -> str:
    """As any editor may have saved it. Notepad's “Unicode” is UTF-16."""
    wide = file.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return file.decode("utf-16" if wide else "utf-8")
    except UnicodeDecodeError:
        raise NotText from None


async def add_pack(table: Table, token: str, text: str) -> str:
    """Returns the pack's id. The same pack twice changes nothing."""
    packs.require_chooser(table.draft(), table.require_seat(token))
    source = _tidied(text)
    if len(source.encode(errors="replace")) > MAX_BYTES:
        raise PackTooLarge
    try:
        pack = await aside(read_text, source)
    except BadPack as bad:
        raise Unusable(*bad.sentences) from None

    def decide(draft: Draft) -> str:
        seat = table.require_seat(token)
        draft.signature = Signature(seat=seat)
        return packs.add(draft, seat, source, pack)

    return await table.note(decide)


def _tidied(text: str) -> str:
    """Text that is pasted from a chat has a fence round it. Every line keeps its number."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    fenced = _FENCED.fullmatch(text)
    return fenced[1] + fenced[2] if fenced else text
