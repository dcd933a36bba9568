"""Files from each earlier format open whole and go on. The samples are never made again.

A folder holds a database, a saved file of each of its tables, and `expected.json`, which has only
what docs/api.md makes public. A later release may add to an event or a view, or reword what the
referee says, but it may lose nothing. The tables are paused, so their bots wait.
"""

import asyncio
import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from facedown.engine import common
from facedown.games import GAMES
from facedown.storage import open_store
from facedown.tables.events import EVENTS
from facedown.tables.log.record import from_row, to_row
from tests.support.command import load
from tests.support.party import Party, accepted, call, hear
from tests.support.server import SEEDED, Server

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def sample(request, tmp_path_factory):
    folder = request.param
    database = shutil.copy(folder / "facedown.sqlite", tmp_path_factory.mktemp("sample"))
    with Server(database, program=SEEDED, bot_pace=0) as server:
        yield folder, server, json.loads((folder / "expected.json").read_bytes())
    assert server.log.endswith("Press Ctrl+C to stop.\n")


@pytest.fixture(scope="module")
def rows(tmp_path_factory):
    """Every stored move in every sample."""
    found = []
    for folder in FOLDERS:
        database = shutil.copy(folder / "facedown.sqlite", tmp_path_factory.mktemp("rows"))
        with closing(open_store(database, serving=False)) as store:
            for listed in asyncio.run(store.listing()):
                found += asyncio.run(store.read(listed.table))
    return found


def narrowed(found, to):
    """What was found, less any field that did not exist when the sample was made."""
    if isinstance(found, dict) and isinstance(to, dict):
        return {name: narrowed(found[name], to[name]) for name in to if name in found}
    if isinstance(found, list) and isinstance(to, list) and len(found) == len(to):
        return list(map(narrowed, found, to))
    return found


def opens_whole(party, expected):
    looks = {name: party.look(name) for name in party.tokens}
    for look in looks.values():
        for in_any_order in ("hand", "waiting_on"):
            look["view"][in_any_order].sort()
    entries = {entry["id"]: entry for entry in party.story()}
    found = {
        "looks": looks,
        "seats": accepted(call("GET", f"{party.url}/seats")),
        "story": [entries.get(entry["id"]) for entry in expected["story"]],
    }
    for part in found:
        assert narrowed(found[part], expected[part]) == expected[part]
    assert party.lines() == [entry["text"] for entry in expected["story"] if entry["text"]]
    for download in ("story.md", "story.html"):
        call("GET", f"{party.server.url}/t/{party.code}/{download}").raise_for_status()


def goes_on(party):
    """Bots take every seat, so that the narrator's must pick up from its stored notes."""
    for name in party.tokens:
        party.move(name, {"type": "stand_in", "seat": party.look(name)["view"]["seat"], "on": True})
    roles, narrator = party.look(None)["view"]["roles"], GAMES[party.game].narrator.id
    with party.live("Ann") as socket:
        hear(socket, bool)
        party.move("Ann", {"type": "resume"})
        hear(socket, lambda update: narrator in (roles.get(each["seat"]) for each in update["log"]))
    party.move("Ann", {"type": "pause"})


def test_a_stored_table_opens_whole_and_goes_on(sample):
    _, server, tables = sample
    for expected in tables.values():
        party = Party(server, expected["code"], expected["tokens"], expected["game"])
        assert party.move(*expected["repeated"])["version"] == expected["version"]
        opens_whole(party, expected)
        goes_on(party)


def test_a_saved_table_loads_whole_and_goes_on(sample):
    folder, server, tables = sample
    for name, expected in tables.items():
        party = load(folder / f"{name}.json", server, expected["game"])
        opens_whole(party, expected)
        goes_on(party)


def test_every_field_of_every_stored_event_is_read_back(rows):
    for row in rows:
        stored, read = json.loads(row.body), json.loads(to_row("", from_row(row, GAMES)).body)
        assert narrowed(read, stored) == stored


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_kind_of_event_and_a_snapshot_are_in_a_sample(rows, game):
    """A release that adds a kind of event adds a folder that holds it."""
    rows = [row for row in rows if row.game == game.id]
    records = [from_row(row, GAMES) for row in rows]
    held = {type(event) for record in records for event in (*record.events, *record.plays)}
    assert {*EVENTS, *common.EVENTS, *game.events} - held == set()
    assert any(row.snapshot for row in rows)
