"""Each game's rules and odds, under the house rules that the link names."""

from functools import lru_cache

from fastapi import APIRouter, Request
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.responses import Response

from facedown.engine.base import Options
from facedown.engine.game import AnyGame
from facedown.engine.odds import Odds
from facedown.web.pages import house_rules
from facedown.web.site import Site, TheSite

router = APIRouter()


@router.api_route("/rules/{name}", methods=["GET", "HEAD"])
@router.get("/rules/{name}/print")
async def rules(request: Request, site: TheSite, name: str) -> Response:
    game, options = _chosen(site, request, name)
    return site.page(
        request,
        f"{game.id}/rules.html",
        game=game,
        options=options,
        printing=request.url.path.endswith("/print"),
    )


@router.get("/odds/{name}")
async def odds(request: Request, site: TheSite, name: str) -> Response:
    game, options = _chosen(site, request, name)
    found = await run_in_threadpool(_odds, game, options)
    return site.page(request, "odds.html", game=game, options=options, odds=found)


def _chosen(site: Site, request: Request, name: str) -> tuple[AnyGame, Options]:
    if (game := site.library.games.get(name.lower())) is None:
        raise HTTPException(404)
    return game, house_rules.read(game, request.query_params.multi_items())


@lru_cache(maxsize=512)  # working them out takes up to a tenth of a second
def _odds(game: AnyGame, options: Options) -> Odds:
    if game.odds is None:
        raise HTTPException(404)
    return game.odds(options)
