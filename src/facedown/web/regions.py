"""A page as a tree of regions, each rendered and sent again only when its inputs change.

A region is a macro and its arguments. Macros see nothing else, so equal arguments mean equal
HTML, and what was rendered for one viewer is safe to reuse for another.
"""

import re
from collections.abc import Callable, Iterable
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
    call: Call
    html: str
    """With an empty slot for each inner region."""
    inner: list[Call]


def region(id: str, macro: Macro, *arguments: Any) -> Markup:
    """For templates: leave a slot here, to be filled by the macro."""
    _inner.get().append((id, macro, arguments))
    return _slot(id)


@lru_cache(maxsize=4096)
def _slot(id: str) -> Markup:
    return Markup(f'<div id="{id}" data-region></div>')


class Painter:
    """Knows what one page has been sent. The page keeps it all, so a region returns for free."""

    def __init__(self, shared: dict[str, Region]) -> None:
        self._shared = shared
        self._showing: dict[str, Region] = {}

    def paint(self, calls: Iterable[Call]) -> dict[str, str]:
        """The HTML of every region that has changed, outer ones first."""
        showing, changed = self._showing, {}
        calls = list(calls)
        for call in calls:  # which grows as inner regions come to light
            shown = showing.get(call[0])
            if shown is None or shown.call != call:
                before, shown = shown, self._render(call)
                showing[call[0]] = shown
                if before is None or before.html != shown.html:
                    changed[call[0]] = shown.html
            calls += shown.inner
        return changed

    def whole(self, id: str) -> Markup:
        """A painted region's slot, filled all the way down."""
        return Markup(f'<div id="{id}" data-region>{self._filled(id)}</div>')

    def _filled(self, id: str) -> str:
        return _SLOT.sub(lambda slot: slot[1] + self._filled(slot[2]), self._showing[id].html)

    def _render(self, call: Call) -> Region:
        id, macro, arguments = call
        known = self._shared.get(id)
        if known is None or known.call != call:
            inner: list[Call] = []
            _inner.set(inner)
            known = self._shared[id] = Region(call, str.strip(macro(*arguments)), inner)
        return known
