"""The Jinja environment, and what templates may call."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from facedown.engine import referee
from facedown.engine.game import AnyGame
from facedown.engine.parts import Offer
from facedown.engine.text import MAX_LINE, MAX_POST
from facedown.engine.words import Who, listed
from facedown.tables.draft import leads
from facedown.tables.names import MAX_NAME
from facedown.web import forms, house_rules, markup
from facedown.web.compiler import QuickCode, Unindent
from facedown.web.regions import region

STATIC = Path(__file__).with_name("static")
_TEMPLATES = Path(__file__).with_name("templates")


def _of_type(offers: Iterable[Offer], *types: str) -> list[Offer]:
    return [offer for offer in offers if offer.move.type in types]


@cache
def macros(templates: Environment, name: str) -> Any:
    return templates.get_template(name).module


def environment(
    root: str = "", games: Mapping[str, AnyGame] | None = None, more: Sequence[Path] = ()
) -> Environment:
    templates = Environment(
        loader=FileSystemLoader([_TEMPLATES, *more]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
        extensions=[Unindent],
    )
    templates.code_generator_class = QuickCode
    games = games or {}
    templates.globals.update(
        root=root,
        games=games,
        styled_games=[game for game in games if (STATIC / f"{game}.css").exists()],
        region=region,
        leads=leads,
        open_roles=referee.open_roles,
        move=forms.spell,
        card=markup.card,
        suit=markup.suit,
        qr_code=markup.qr_code,
        house_rules=house_rules.describe,
        house_rules_query=house_rules.query,
        MAX_NAME=MAX_NAME,
        MAX_LINE=MAX_LINE,
        MAX_POST=MAX_POST,
    )
    templates.filters.update(
        of_type=_of_type,
        name=markup.name,
        words=markup.words,
        percent=markup.percent,
        everyone=lambda seats, names: markup.words(listed(map(Who, seats)), names),
    )
    return templates
