"""The Jinja environment, and what templates may call."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from hashlib import blake2s
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.ext import Extension

from facedown import languages
from facedown.engine import referee
from facedown.engine.base import Offer, Seat
from facedown.engine.characters import with_player
from facedown.engine.game import AnyGame
from facedown.engine.improv.scene import MINUTES
from facedown.engine.text import MAX_LINE, MAX_POST
from facedown.engine.words import ENGLISH, Language, amount
from facedown.pictures import size_of
from facedown.pictures.limits import MAX_FILE
from facedown.tables.rules.draft import leads
from facedown.tables.rules.people.names import MAX_NAME
from facedown.web.errors import PictureTooLarge
from facedown.web.pages import forms, house_rules
from facedown.web.render import markup, typed
from facedown.web.render.compiled import bytecode_cache
from facedown.web.render.mentions import linked
from facedown.web.render.regions import Memory, region, slot
from facedown.web.render.wording import Wording

STATIC = Path(__file__).parents[1] / "static"
_TEMPLATES = Path(__file__).parents[1] / "templates"


class _Unindent(Extension):
    """Indentation is for people who read templates, and need not be sent after every move."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return "\n".join(line.strip() for line in source.splitlines())


def _of_type(offers: Iterable[Offer], *types: str) -> list[Offer]:
    return [offer for offer in offers if offer.move.type in types]


def _named(seats: Iterable[Seat], names: Mapping[Seat, str]) -> tuple[tuple[Seat, str], ...]:
    return tuple([(seat, names[seat]) for seat in seats])


def edition(language: Language) -> str:
    """Changes with any script, style or template, so that an open page can tell it is outdated."""
    return f"{_digest()}-{language.code}"


@cache  # reading the files takes longer than a whole move, and each new socket asks
def _digest() -> str:
    files = sorted(path for folder in (STATIC, _TEMPLATES) for path in folder.rglob("*.*"))
    return blake2s(b"".join(path.read_bytes() for path in files), digest_size=6).hexdigest()


@lru_cache(maxsize=256)  # one of the small caches: see `Wording`
def macros(templates: Environment, name: str) -> Any:
    return templates.get_template(name).module


def environment(
    root: str = "",
    games: Mapping[str, AnyGame] | None = None,
    more: Sequence[Path] = (),
    language: Language = ENGLISH,
) -> Environment:
    templates = Environment(
        loader=FileSystemLoader([_TEMPLATES, *more]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        auto_reload=False,
        bytecode_cache=bytecode_cache(language.code),
        extensions=["jinja2.ext.i18n", _Unindent],
    )
    wording = Wording(language)
    templates.policies["ext.i18n.trimmed"] = True
    games = games or {}
    templates.globals.update(
        _=wording.gettext,
        gettext=wording.gettext,
        ngettext=wording.ngettext,
        pgettext=wording.pgettext,
        language=language.code,
        direction=language.direction,
        space=language.joint("sentence"),  # between two sentences: Japanese has none
        languages=languages.names(),
        amount=amount,
        terms_of=lambda game: {id: wording.words(term) for id, term in games[game].terms.items()},
        root=root,
        edition=edition(language),
        games=games,
        styled_games=[game for game in games if (STATIC / f"{game}.css").exists()],
        region=region,
        slot=slot,
        remembered=Memory().remembered,
        leads=leads,
        with_player=with_player,
        open_roles=referee.open_roles,
        move=forms.spell,
        card=wording.card,
        suit=markup.suit,
        move_button=markup.button,
        qr_code=markup.qr_code,
        house_rules=house_rules.describe,
        house_rules_query=house_rules.query,
        language_name=lambda tag: languages.names().get(tag.partition("-")[0], tag),
        LENGTHS=MINUTES,
        MAX_NAME=MAX_NAME,
        MAX_LINE=MAX_LINE,
        MAX_POST=MAX_POST,
        MAX_FILE=MAX_FILE,
        PICTURE_TOO_LARGE=PictureTooLarge.WORDS,
        size_of=size_of,
    )
    templates.filters.update(
        of_type=_of_type,
        named=_named,
        linked=linked,
        name=markup.name,
        capital=markup.capital,
        typed=typed.html,
        words=wording.words,
        listed=wording.listed,
        index=wording.index,
        percent=wording.percent,
        everyone=wording.everyone,
        in_character=wording.in_character,
    )
    return templates
