"""A page as a tree of regions, each rendered and sent again only when its inputs change.

A region is a macro and its arguments. Macros see nothing else, so equal arguments mean equal
HTML, and what was rendered for one viewer is safe to reuse for another.
"""

import re
from collections.abc import Callable, Iterable
from contextvars import ContextVar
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
    return Markup(f'<div id="{id}" data-region></div>')


class Painter:
    """Knows what one page is showing."""

    def __init__(self, shared: dict[str, Region]) -> None:
        self._shared = shared
        self._showing: dict[str, Region] = {}

    def paint(self, calls: Iterable[Call]) -> dict[str, str]:
        """The HTML of every region that has changed, outer ones first."""
        before, self._showing = self._showing, {}
        changed = {}
        calls = list(calls)
        for call in calls:  # which grows as inner regions come to light
            id = call[0]
            old = before.get(id)
            new = old if old is not None and old.call == call else self._render(call)
            if old is None or old.html != new.html:
                changed[id] = new.html
            self._showing[id] = new
            calls += new.inner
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
            known = self._shared[id] = Region(call, str(macro(*arguments)).strip(), inner)
        return known
