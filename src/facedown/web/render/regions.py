"""A page as a tree of regions, each rendered and sent again only when its inputs change.

A region is a macro and its arguments. Macros see nothing else, so equal arguments mean equal HTML.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from functools import lru_cache, partial
from typing import Any

from markupsafe import Markup

from facedown.engine.frozen import Frozen

Macro = Callable[..., str]
Call = tuple[str, Macro, tuple[Any, ...]]
"""A region's id, macro and arguments."""

_SLOT = re.compile(r'(<div id="([^"]+)" data-region>)')
_inner: ContextVar[list[Call]] = ContextVar("inner")


class Region(Frozen, gc=False):
    """What a page is known to show. Its HTML would be most of the memory that a page takes."""

    macro: Macro
    arguments: tuple[Any, ...]
    html_hash: int
    inner: "Shown"


Shown = Mapping[str, Region]
NOTHING: Shown = {}


def region(id: str, macro: Macro, *arguments: Any) -> Markup:
    """For templates: leave a slot here, to be filled by the macro."""
    _inner.get().append((id, macro, arguments))
    return slot(id)


class Memory:
    """What one language's macros have drawn. If languages shared it, they would crowd it."""

    def __init__(self) -> None:
        # With the small caches, it saves a fifth of a move to pages.
        self._recall = lru_cache(maxsize=4096, typed=True)(_draw_alone)

    def remembered(self, macro: Macro) -> Macro:
        """For templates: the macro, drawn once for arguments that recur at many seats and tables.

        They must be hashable, and it may hold no `region`. Arguments of different types are told
        apart (a `Card` from a `str`), but only at the top: a tuple's items must keep to one type.
        """
        return partial(self._recall, macro)


def _draw_alone(macro: Macro, *arguments: Any) -> str:
    inner: list[Call] = []
    outer = _inner.set(inner)
    try:
        html = macro(*arguments)
    finally:
        _inner.reset(outer)
    if inner:
        raise TypeError(f"{macro} holds a region, which would be filled only the first time.")
    return html


def paint(calls: Iterable[Call], before: Shown, changed: dict[str, str]) -> Shown:
    """Bring a page up to these calls. `changed` gains the HTML that it lacks, by region."""
    after = {}
    for id, macro, arguments in calls:
        shown = before.get(id)
        if shown is None or shown.macro is not macro or shown.arguments != arguments:
            inner: list[Call] = []
            _inner.set(inner)
            html = str.strip(macro(*arguments))  # and no longer Markup
            if shown is None or shown.html_hash != hash(html):
                changed[id] = html
            within = paint(inner, shown.inner if shown else NOTHING, changed) if inner else NOTHING
            shown = Region(macro=macro, arguments=arguments, html_hash=hash(html), inner=within)
        after[id] = shown
    return after


def whole(calls: Iterable[Call]) -> dict[str, Markup]:
    """Each region in its slot, filled all the way down."""
    painted: dict[str, str] = {}

    def filled(html: str) -> str:
        return _SLOT.sub(lambda found: found[1] + filled(painted[found[2]]), html)

    return {id: Markup(filled(slot(id))) for id in paint(calls, NOTHING, painted)}


@lru_cache(maxsize=1024)  # one of the small caches: see `Wording`
def slot(id: str) -> Markup:
    """For templates: the place of a region that the page itself calls for, after this one."""
    return Markup(f'<div id="{id}" data-region></div>')
