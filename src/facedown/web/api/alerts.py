"""The JSON API for one's own alerts."""

from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field

from facedown.alerts import Kind
from facedown.web import rates
from facedown.web.api.routes import TheCaller
from facedown.web.api.routes import router as main
from facedown.web.languages import language_of
from facedown.web.site import TheSite

router = APIRouter(responses=main.responses)

Key = Annotated[str, Field(max_length=200)]


class PushKeys(BaseModel):
    p256dh: Key = ""
    auth: Key = ""


class NewAlert(BaseModel):
    model_config = ConfigDict(extra="forbid")

    kind: Kind
    url: str
    """An ntfy topic, a Discord webhook, or the endpoint of a browser's push subscription."""
    keys: PushKeys | None = None


@router.put("/api/tables/{table}/alert", status_code=204)
async def start_alerts(request: Request, site: TheSite, caller: TheCaller, new: NewAlert) -> None:
    """Have this seat told there when it is wanted. A trial message follows."""
    seat, keys, table = caller.require_seat(), new.keys or PushKeys(), caller.table
    address = site.alerts.addresses.read(new.kind, new.url, keys.p256dh, keys.auth)
    site.rates.spend(rates.TRIALS, seat)
    language = language_of(request).code
    await site.alerts.start(table, caller.token, address, language, site.nearby(request))


@router.delete("/api/tables/{table}/alert", status_code=204)
async def stop_alerts(site: TheSite, caller: TheCaller) -> None:
    """Stop this seat's alerts, and forget their address."""
    caller.require_seat()
    await site.alerts.stop(caller.table, caller.token)
