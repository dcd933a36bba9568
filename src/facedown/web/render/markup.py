"""Small pieces of HTML that are the same in every language."""

from functools import lru_cache

import segno
from markupsafe import Markup, escape

from facedown.engine.cards import Suit


def suit(suit: Suit) -> Markup:
    """Drawn, because phones turn the suit characters into emoji."""
    return Markup(f'<svg class="suit" aria-hidden="true"><use href="#{suit}"/></svg>')


def capital(words: Markup) -> Markup:
    """Jinja's `capitalize` would lower the rest, German nouns and all."""
    return words[:1].upper() + words[1:]


@lru_cache(maxsize=1024, typed=True)  # one of the small caches: see `Wording`
def name(name: str) -> Markup:
    """Isolated, so that a right-to-left name does not turn the sentence round it."""
    return Markup(f"<bdi>{escape(name)}</bdi>")


def button(value: str, label: str, detail: str = "", classes: str = "") -> Markup:
    """One that makes a move. No widget is drawn more often, and a macro is slower to call."""
    styled = f' class="{escape(classes)}"' if classes else ""
    small = f" <small>{escape(detail)}</small>" if detail else ""
    return Markup(
        f'<button name="move" value="{escape(value)}"{styled}>{escape(label)}{small}</button>'
    )


@lru_cache(maxsize=256)  # it takes as long as the rest of a page, at each load, socket and poll
def qr_code(link: str, label: str) -> Markup:
    code = segno.make(link, error="l", micro=False)
    svg = code.svg_inline(omitsize=True, border=2, svgclass="qr", lineclass=None)
    return Markup(svg.replace("<svg", f'<svg role="img" aria-label="{escape(label)}"', 1))
