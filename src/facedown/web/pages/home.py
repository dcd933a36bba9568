"""The home page: open a table, play alone, or go back to one."""

import random
from collections.abc import Mapping

from fastapi import APIRouter, Request
from starlette.responses import Response

from facedown.engine.errors import Malformed, Refused
from facedown.engine.improv.scene import Length
from facedown.engine.words import _
from facedown.tables.codes import token_in
from facedown.tables.moves import ChooseLength
from facedown.tables.rules.people.names import MAX_NAME
from facedown.web import errors
from facedown.web.api.schemas import NewSeat
from facedown.web.languages import language_of
from facedown.web.pages import house_rules
from facedown.web.pages.forms import STAMP, posted
from facedown.web.pages.seats import offer_seat
from facedown.web.pages.tickets import tickets
from facedown.web.site import Site, TheSite

router = APIRouter()


@router.api_route("/", methods=["GET", "HEAD"])
async def home(request: Request, site: TheSite) -> Response:
    return await _home(site, request, {})


@router.post("/")
async def open_table(request: Request, site: TheSite) -> Response:
    fields = await posted(request)
    typed = dict(fields)
    try:
        site.allow_new_table(request)
        game = site.library.game(typed.get("solo") or typed.get("game", ""))
        name, stand_ins = typed.get("name", ""), list[str]()
        length: Length = "usual"
        if "solo" not in typed:
            options = house_rules.read(game, fields, prefix=f"{game.id}.")
            role = typed.get(f"{game.id}.role")
        elif game.improv is None:
            raise Malformed(_("{game} cannot be played alone.", game=game.title))
        else:
            length = ChooseLength.model_validate({"length": typed.get("length", length)}).length
            options = game.read_options(game.improv.solo_rules(length))
            role, *stand_ins = game.improv.solo_roles
            await site.lobby.read_packs()
            names = site.library.pack(
                game, site.library.any_pack(game, language_of(request).code)
            ).names
            name = name.strip() or random.choice(names)[:MAX_NAME]
        host = NewSeat(name=name, role=role or None)
        token = site.browser(request).token_for(typed.get(STAMP), repr(fields))
        table, _seat, token = await site.lobby.open(
            game, options, host.name, host.role, stand_ins, token, language_of(request).code, length
        )
    except errors.EXPECTED as error:
        return await _home(site, request, typed, errors.problem(error))
    return await site.browser(request).hold(site.redirect(f"/t/{table.code}"), table, token)


@router.get("/join")
async def join_by_code(request: Request, site: TheSite, code: str = "") -> Response:
    token = token_in(code) if "/claim" in code else ""
    try:
        table = await site.find(request, code, token)
    except Refused as refusal:
        return await _home(site, request, {"code": code}, errors.problem(refusal))
    if "/claim" in code:
        return offer_seat(request, site, table, token)
    return site.let_in(request, site.redirect(f"/t/{table.code}"), table)


async def _home(
    site: Site, request: Request, typed: Mapping[str, str], problem: errors.Problem | None = None
) -> Response:
    """`typed` goes back into the form, so that a refusal loses nothing."""
    browser = site.browser(request)
    status = problem.status if problem else 200
    response = site.page(
        request,
        "home.html",
        status,
        mine=await tickets(site, browser),
        preview=site.preview(request),
        typed=typed,
        in_english=await _in_english(site, language_of(request).code),
        problem=problem,
        may_open=site.may_open_tables(request),
    )
    return await browser.renew(response)


async def _in_english(site: Site, language: str) -> list[str]:
    """The games whose bots have no pack in the reader's language."""
    if language == "en":
        return []
    library = site.library
    await site.lobby.read_packs()
    games = [game for game in library.games.values() if game.improv]
    return [game.title for game in games if not library.speaks(game, language)]
