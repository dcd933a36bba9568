"""The small pieces of HTML that are made too often to leave to templates."""

from collections.abc import Mapping
from functools import cache, lru_cache

import segno
from markupsafe import Markup

from facedown.engine.cards import JOKER, Card, Suit
from facedown.engine.parts import Seat
from facedown.engine.words import Who, Words
from facedown.web.shortcuts import escape, trusted


@cache
def suit(suit: Suit) -> Markup:
    """Drawn, because phones turn the suit characters into emoji."""
    return Markup(f'<svg class="suit" aria-hidden="true"><use href="#{suit}"/></svg>')


@cache
def card(card: Card, classes: str = "") -> Markup:
    """A card face up. A screen reader hears it as one name."""
    classes = " ".join(filter(None, ("card", "red" * card.red, classes)))
    rank = "★" if card.rank == JOKER else card.rank
    face = f"<b>{rank}</b>{suit(card.suit)}"
    return Markup(f'<span class="{classes}" role="img" aria-label="{card.name}">{face}</span>')


@lru_cache(maxsize=4096, typed=True)
def name(name: str) -> Markup:
    """Isolated, so that a right-to-left name does not turn the sentence round it."""
    return Markup(f"<bdi>{escape(name)}</bdi>")


def words(words: Words, names: Mapping[Seat, str]) -> Markup:
    return trusted("".join([_word(word, names) for word in words]))


def _word(word: str, names: Mapping[Seat, str]) -> str:
    if isinstance(word, Who):
        return name(names[word])
    return card(word, "inline") if isinstance(word, Card) else escape(word)


@lru_cache(maxsize=256)
def qr_code(link: str) -> Markup:
    code = segno.make(link, error="l", micro=False)
    svg = code.svg_inline(omitsize=True, border=2, svgclass="qr", lineclass=None)
    return Markup(svg.replace("<svg", '<svg role="img" aria-label="QR code of the link"', 1))


def percent(chance: float) -> str:
    """Never rounded to a certainty that it is not."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
