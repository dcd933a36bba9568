"""A page as a tree of regions, each rendered and sent again only when its inputs change.

A region is a macro and its arguments. Macros see nothing else, so equal arguments mean equal
HTML, and what was rendered for one viewer is safe to reuse for another.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from functools import lru_cache
from typing import Any, NamedTuple

from markupsafe import Markup

Macro = Callable[..., str]
Call = tuple[str, Macro, tuple[Any, ...]]
"""A region's id, macro and arguments."""

_SLOT = re.compile(r'(<div id="([^"]+)" data-region>)')
_inner: ContextVar[list[Call]] = ContextVar("inner")


class Region(NamedTuple):
    """What a page remembers of a region. Its HTML would be most of the memory that a page takes."""

    call: Call
    html_hash: int
    inner: tuple[Call, ...]


Rendered = tuple[Region, str]
"""With its HTML, which has an empty slot for each inner region."""


def region(id: str, macro: Macro, *arguments: Any) -> Markup:
    """For templates: leave a slot here, to be filled by the macro."""
    _inner.get().append((id, macro, arguments))
    return _slot(id)


@lru_cache(maxsize=4096)
def _slot(id: str) -> Markup:
    return Markup(f'<div id="{id}" data-region></div>')


class Painter:
    """Knows what one page has been sent. The page keeps it all, so a region returns for free."""

    def __init__(self) -> None:
        self._sent: dict[str, Region] = {}

    def paint(self, calls: Iterable[Call], shared: dict[str, Rendered]) -> dict[str, str]:
        """The HTML of every region that has changed, outer ones first.

        `shared` is what has just been rendered for other viewers, and gains what is rendered here.
        """
        changed = {}
        calls = list(calls)
        for call in calls:  # which grows as inner regions come to light
            id = call[0]
            sent = self._sent.get(id)
            if sent is not None and sent.call == call:
                calls += sent.inner
                continue
            if id not in shared or shared[id][0].call != call:
                shared[id] = _render(call)
            fresh, html = shared[id]
            self._sent[id] = fresh
            if sent is None or sent.html_hash != fresh.html_hash:
                changed[id] = html
            calls += fresh.inner
        return changed


def whole(id: str, painted: Mapping[str, str]) -> Markup:
    """A region's slot, filled all the way down."""

    def filled(html: str) -> str:
        return _SLOT.sub(lambda slot: slot[1] + filled(painted[slot[2]]), html)

    return Markup(filled(_slot(id)))


def _render(call: Call) -> Rendered:
    _, macro, arguments = call
    inner: list[Call] = []
    _inner.set(inner)
    html = str.strip(macro(*arguments))  # and no longer Markup, which is slow to write as JSON
    return Region(call, hash(html), tuple(inner)), html
