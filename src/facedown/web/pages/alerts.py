"""The page on which people ask for alerts and nudge each other, and what Web Push needs."""

import time
from collections.abc import Mapping
from urllib.parse import urlsplit

from fastapi import APIRouter, Request
from starlette.responses import FileResponse, PlainTextResponse, Response

from facedown.alerts import MAX_URL
from facedown.engine.errors import Malformed
from facedown.engine.words import _
from facedown.tables.moves import Nudge
from facedown.tables.rules.people.nudges import against_nudging
from facedown.tables.table import Table
from facedown.web import errors, rates
from facedown.web.pages.forms import posted
from facedown.web.pages.viewer import Viewer, viewer_of
from facedown.web.render.templating import STATIC
from facedown.web.site import Site, TheSite

router = APIRouter()


@router.get("/t/{code}/alerts")
async def alerts_page(request: Request, site: TheSite, code: str) -> Response:
    table = await site.find(request, code)
    viewer = viewer_of(site, request, table)
    if viewer.seat is None:
        return site.redirect(f"/t/{table.code}")
    return await _page(request, site, table, viewer, stopped="stopped" in request.query_params)


@router.post("/t/{code}/alerts")
async def change_alerts(request: Request, site: TheSite, code: str) -> Response:
    table = await site.find(request, code)
    viewer = viewer_of(site, request, table)
    seat, typed = table.require_seat(viewer.token), dict(await posted(request))
    try:
        site.rates.spend(rates.MOVES, seat)
        if "nudge" in typed:
            await table.move(viewer.token, Nudge(seat=typed["nudge"]))
            return site.redirect(f"/t/{table.code}/alerts{viewer.query}#nudge")
        if "stop" in typed:
            await site.alerts.stop(table, viewer.token)
            query = f"{viewer.query}&stopped" if viewer.query else "?stopped"
            return site.redirect(f"/t/{table.code}/alerts{query}")
        await _start(site, table, viewer, typed, site.nearby(request))
    except errors.EXPECTED as error:
        webhook = typed.get("url", "") if typed.get("kind") == "discord" else ""
        return await _page(request, site, table, viewer, errors.problem(error), webhook)
    return site.redirect(f"/t/{table.code}/alerts{viewer.query}")


async def _start(
    site: Site, table: Table, viewer: Viewer, typed: Mapping[str, str], here: str
) -> None:
    seat, addresses = table.require_seat(viewer.token), site.alerts.addresses
    recipients = await site.alerts.recipients(table)
    own, kind = recipients.get(seat), typed.get("kind")
    if "like" in typed:  # one's own again, for a trial, or the group's channel
        model = recipients.get(typed["like"])
        if model is None or not (model is own or model.kind == "discord"):
            raise Malformed(_("Those alerts have been stopped. Choose another way."))
        address = addresses.of(model)
        here = here if model is own else model.site
    elif kind == "ntfy":  # a second tap keeps the topic that they may have subscribed to
        topic = own.url if own and own.kind == "ntfy" else addresses.new_topic()
        address = addresses.read("ntfy", topic)
    elif kind in ("push", "discord"):
        given = [typed.get(name, "") for name in ("url", "p256dh", "auth")]
        address = addresses.read("push" if kind == "push" else "discord", *given)
    else:
        raise Malformed(_("Choose how you would like to be told."))
    site.rates.spend(rates.TRIALS, seat)
    await site.alerts.start(table, viewer.token, address, viewer.reader.language.code, here)
    await site.alerts.wait_for_trial(table, seat)


async def _page(
    request: Request,
    site: Site,
    table: Table,
    viewer: Viewer,
    problem: errors.Problem | None = None,
    webhook: str = "",
    *,
    stopped: bool = False,
) -> Response:
    seat = table.require_seat(viewer.token)
    site.alerts.saw(table, [seat])
    recipients = await site.alerts.recipients(table)
    own, room = recipients.get(seat), table.room
    channels = {each.url: each.seat for each in recipients.values() if each.kind == "discord"}
    away = [other for other in room.people if other != seat and other not in table.audience.present]
    return site.page(
        request,
        "alerts.html",
        problem.status if problem else 200,
        back=f"{site.root}/t/{table.code}{viewer.query}",
        seat=seat,
        room=room,
        own=own,
        stopped=stopped and not own,
        trial_waits=own and await site.alerts.trial_waits(table, seat),
        ntfy_app=_in_the_ntfy_app(own.url) if own and own.kind == "ntfy" else None,
        ntfy_host=urlsplit(site.settings.ntfy_url).netloc,
        channels=[owner for url, owner in channels.items() if not (own and own.url == url)],
        awaited=table.seen_by(seat).awaited,
        away={other: against_nudging(room, seat, other, time.time()) for other in away},
        webhook=webhook,
        problem=problem,
        MAX_URL=MAX_URL,
    )


def _in_the_ntfy_app(topic: str) -> str:
    url = urlsplit(topic)
    return f"ntfy://{url.netloc}{url.path}{'?secure=false' if url.scheme == 'http' else ''}"


@router.get("/push-key")
async def push_key(site: TheSite) -> Response:
    return PlainTextResponse(await site.alerts.push_key())


# A worker's scope is its own folder, so these two are served from the root.


@router.get("/worker.js")
async def worker() -> Response:
    return FileResponse(STATIC / "worker.js", media_type="text/javascript")


@router.get("/manifest.json")
async def manifest() -> Response:
    return FileResponse(STATIC / "manifest.json", media_type="application/manifest+json")
