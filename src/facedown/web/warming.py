"""What start-up put off, done soon after it, so that no table waits for another's first page."""

import asyncio
from contextlib import suppress
from importlib import import_module

from jinja2 import TemplateError

from facedown.packs.reader import KINDS
from facedown.tables.pacing import Pace, aside
from facedown.web.render import typed
from facedown.web.site import Site

HEAD_START = 0.5
"""Seconds in which whoever was waiting for the server has it to themselves."""


async def warm_up(site: Site) -> None:
    await asyncio.sleep(HEAD_START)
    # Not on a thread, where a request could meet a model half built. Each takes a few ms.
    moves = [move for game in site.library.games.values() for move in game.moves]
    pace = Pace()
    for model in (*KINDS.values(), *moves):
        model.model_rebuild()
        await pace.keep()
    await site.lobby.read_packs()
    await asyncio.to_thread(import_module, "cryptography.fernet")
    templates = site.templates()
    for name in templates.list_templates():
        with suppress(TemplateError):  # It is raised again when its page is asked for.
            await aside(templates.get_template, name)
    await aside(typed.parser, True)
