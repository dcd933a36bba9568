"""Files from each earlier format open whole and go on. The samples are never made again.

A folder holds a database, a saved file of each of its tables, and `expected.json`, which has only
what docs/api.md makes public. A later release may add to an event or a view, or reword what the
referee says, but it may lose nothing. The tables are paused, so their bots wait.
From format 2 it also has a browser's cookie, whispers, pictures and a bot in mid-story. Every
secret in a sample was made for it alone.
"""

import asyncio
import json
import shutil
import sqlite3
import tomllib
from contextlib import closing
from hashlib import sha256
from pathlib import Path

import pytest

from facedown.alerts.addresses import Addresses
from facedown.engine import common
from facedown.engine.errors import Malformed
from facedown.games import GAMES
from facedown.storage import open_store, schema
from facedown.tables.events import EVENTS, FORMAT
from facedown.tables.log import saved
from facedown.tables.log.record import from_row, to_row
from tests.support.api import http
from tests.support.command import load
from tests.support.party import Party, accepted, call, hear
from tests.support.server import SEEDED, Server

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))
NO_ALERTS = {"alert_hosts": "", "ntfy_url": "http://ntfy.invalid"}
"""Settings that allow none of the samples' addresses, which were stand-ins on loopback."""


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def sample(request, tmp_path_factory):
    folder = request.param
    database = shutil.copy(folder / "facedown.sqlite", tmp_path_factory.mktemp("sample"))
    with Server(database, program=SEEDED, bot_pace=0, **NO_ALERTS) as server:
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


def stored(folder, query):
    """Read from the frozen file itself, with nothing written to it or beside it."""
    address = f"{(folder / 'facedown.sqlite').as_uri()}?immutable=1"
    with closing(sqlite3.connect(address, uri=True)) as db:
        return db.execute(query).fetchall()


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
    if "whispers" in expected:
        keeps_its_secrets(party, expected)


def keeps_its_secrets(party, expected):
    public = party.story()
    for name, whispers in expected["whispers"].items():
        heard = [entry for entry in party.story(name) if entry not in public]
        assert narrowed(heard, whispers) == whispers
    for id, picture in expected["pictures"].items():
        for name, token in party.tokens.items():
            answer = call("GET", f"{party.url}/pictures/{id}", token)
            if name in picture["seen_by"]:
                assert sha256(answer.content).hexdigest() == picture["sha256"]
            else:
                assert answer.status_code == 404
    packs = accepted(call("GET", f"{party.url}/packs", party.tokens["Ann"]))["packs"]
    own = [pack for pack in packs if pack["own"]]
    assert narrowed(own, expected["own_packs"]) == expected["own_packs"]


def goes_on(party, opening=None):
    """Bots take every seat, so that the narrator's must pick up from its stored notes.

    Given the opening that it was telling, it must reach one of its endings, and not begin again.
    """
    for name in party.tokens:
        party.move(name, {"type": "stand_in", "seat": party.look(name)["view"]["seat"], "on": True})
    roles, narrator = party.look(None)["view"]["roles"], GAMES[party.game].narrator.id
    with party.live("Ann") as socket:
        hear(socket, bool)
        party.move("Ann", {"type": "resume"})
        hear(socket, lambda update: narrator in (roles.get(each["seat"]) for each in update["log"]))
        if opening:
            ends = [start(opening[how]) for how in ("triumph", "late", "defeat") if how in opening]
            hear(socket, lambda update: any(e in n["text"] for e in ends for n in update["log"]))
            assert "\n".join(party.lines()).count(start(opening["text"])) == 1
            board, clock = party.look("Ann")["board"], opening["clock"]["name"]
            assert [pin["settled"] for pin in board if pin["name"] == clock] == [True]
    party.move("Ann", {"type": "pause"})


def start(text):
    """What comes before its first blank."""
    return text.partition("{")[0]


def opening_of(folder, expected):
    """The only one in the table's own pack, if it has such a pack."""
    if "own_packs" not in expected:
        return None
    kind = "journey" if expected["game"] == "adventure" else "story"
    (opening,) = tomllib.loads((folder / f"{kind}-pack.toml").read_text("utf-8"))["openings"]
    return opening


def test_a_stored_table_opens_whole_and_goes_on(sample):
    folder, server, tables = sample
    for expected in tables.values():
        party = Party(server, expected["code"], expected["tokens"], expected["game"])
        assert party.move(*expected["repeated"])["version"] == expected["version"]
        opens_whole(party, expected)
        goes_on(party, opening_of(folder, expected))


def test_a_browser_keeps_its_seat(sample):
    _, server, tables = sample
    for expected in tables.values():
        code, token = expected["code"], expected["tokens"]["Bo"]
        # Format 1 kept the token itself in a cookie.
        jar = expected["cookies"]["Bo"] if "cookies" in expected else {f"facedown-{code}": token}
        cookie = "; ".join(map("=".join, jar.items()))
        page = http().get(f"{server.url}/t/{code}/link", headers={"Cookie": cookie})
        assert f"/claim#{token}" in page.text


def test_a_saved_table_loads_whole_and_goes_on(sample):
    folder, server, tables = sample
    for name, expected in tables.items():
        party = load(folder / f"{name}.json", server, expected["game"])
        opens_whole(party, expected)
        goes_on(party, opening_of(folder, expected))


def test_every_field_of_every_stored_event_is_read_back(rows):
    for row in rows:
        body, read = json.loads(row.body), json.loads(to_row("", from_row(row, GAMES)).body)
        assert narrowed(read, body) == body


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_kind_of_event_and_a_snapshot_are_in_a_sample(rows, game):
    """A release that adds a kind of event adds a folder that holds it."""
    rows = [row for row in rows if row.game == game.id]
    records = [from_row(row, GAMES) for row in rows]
    held = {type(event) for record in records for event in (*record.events, *record.plays)}
    assert {*EVENTS, *common.EVENTS, *game.events} - held == set()
    assert any(row.snapshot for row in rows)


def test_the_present_format_has_a_sample_with_a_row_of_every_table():
    folder = Path(__file__).with_name(f"v{FORMAT}")
    for name in json.loads((folder / "expected.json").read_bytes()):
        assert json.loads((folder / f"{name}.json").read_bytes())["version"] == saved.VERSION
    assert stored(folder, f"SELECT * FROM {schema.VERSION_TABLE}") == [(schema.REVISION,)]
    for table in schema.metadata.tables.keys() - {"presence"}:  # which only PostgreSQL fills
        assert stored(folder, f"SELECT * FROM {table}"), table


def test_the_present_format_has_a_sample_with_every_kind_of_table_event():
    bodies = stored(Path(__file__).with_name(f"v{FORMAT}"), "SELECT body FROM log")
    held = {event["type"] for (body,) in bodies for event in json.loads(body)["events"]}
    assert {event.__struct_config__.tag for event in EVENTS} - held == set()


def test_no_sample_has_an_address_that_its_server_would_send_to():
    addresses = Addresses(NO_ALERTS["alert_hosts"].split(","), NO_ALERTS["ntfy_url"])
    query = "SELECT kind, url, p256dh, auth FROM recipients"
    found = [row for folder in FOLDERS if folder.name != "v1" for row in stored(folder, query)]
    assert {kind for kind, *_ in found} == {"ntfy", "discord", "push"}
    for kind, url, *keys in found:
        assert url.startswith("http://127.0.0.1:")
        with pytest.raises(Malformed, match="does not send"):
            addresses.read(kind, url, *keys)
