"""Files from each earlier format open whole and go on. The samples are never made again.

A folder holds a database, a saved file of each of its tables, and `expected.json`. A later
release may add to a view or reword what the referee says, but it may lose nothing.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.command import load
from tests.support.party import Party, accepted, call
from tests.support.server import Server

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/expected.json"))


@pytest.fixture(scope="module", params=FOLDERS, ids=lambda folder: folder.name)
def sample(request, tmp_path_factory):
    folder = request.param
    database = shutil.copy(folder / "facedown.sqlite", tmp_path_factory.mktemp("sample"))
    with Server(database, bot_pace=100) as server:
        yield folder, server, json.loads((folder / "expected.json").read_bytes())


def narrowed(found, to):
    """What was found, less any field that did not exist when the sample was made."""
    if isinstance(found, dict) and isinstance(to, dict):
        return {name: narrowed(found[name], to[name]) for name in to if name in found}
    if isinstance(found, list) and isinstance(to, list) and len(found) == len(to):
        return list(map(narrowed, found, to))
    return found


def opens_whole_and_goes_on(party, expected):
    views = {name: party.look(name)["view"] for name in party.tokens}
    assert narrowed(views, expected["views"]) == expected["views"]
    assert narrowed(party.story(), expected["story"]) == expected["story"]
    seats = accepted(call("GET", f"{party.url}/seats"))
    assert narrowed(seats, expected["seats"]) == expected["seats"]
    for download in ("story.md", "story.html"):
        call("GET", f"{party.server.url}/t/{party.code}/{download}").raise_for_status()
    version = party.version
    assert party.move(*expected["next"])["version"] == version + 1
    party.play(3)


def test_a_stored_table_opens_whole_and_goes_on(sample):
    _, server, tables = sample
    for expected in tables.values():
        party = Party(server, expected["code"], expected["tokens"], expected["game"])
        version = party.version
        assert party.move(*expected["repeated"])["version"] == version
        opens_whole_and_goes_on(party, expected)


def test_a_saved_table_loads_whole_and_goes_on(sample):
    folder, server, tables = sample
    for name, expected in tables.items():
        opens_whole_and_goes_on(load(folder / f"{name}.json", server, expected["game"]), expected)
