"""What a monitor is told when moves cannot be saved."""

import asyncio
from contextlib import closing

import httpx

from facedown.games import GAMES
from facedown.settings import Settings
from facedown.storage import open_store
from facedown.web.app import create_app
from tests.support.api import refusal


def test_a_failing_health_check_is_json_whatever_was_asked_for(tmp_path):
    async def check(app):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
            return await client.get("http://127.0.0.1/healthz")

    path = tmp_path / "facedown.sqlite"
    with closing(open_store(str(path), serving=True)) as store:
        app = create_app(Settings(database=str(path), packs=tmp_path / "packs"), store, GAMES)
        path.unlink()
        assert refusal(asyncio.run(check(app))) == (503, "unavailable")
