"""The two promises, tried on a real install of the first release, made from git's history."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from tests.promises import first_games
from tests.promises.test_first_api import *  # noqa: F403 (its tests run here, on that release)
from tests.samples.test_samples import goes_on, opens_whole
from tests.support.command import load
from tests.support.party import Party, accepted, call
from tests.support.server import SEEDED, Server, environment

COMMIT = "8303d89"
ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples" / "v1"


class Installed:
    def __init__(self, folder):
        self.folder = folder
        self.python = folder / ".venv" / "bin" / "python"

    def server(self, database, **settings):
        seeded = (self.python, "-P", self.folder / "tests" / "support" / "seeded.py")
        return Server(database, program=seeded, **settings)

    def output(self, *words):
        return self._run("-m", "facedown", *words)

    def referee(self, game):
        self._run("-P", first_games.__file__, game)

    def _run(self, *words):
        done = subprocess.run(
            [self.python, *map(str, words)],
            env=environment(packs=self.folder / "src"),
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release") / COMMIT
    subprocess.run([ROOT / "scripts" / "install-commit", COMMIT, folder], check=True, timeout=900)
    installed = Installed(folder)
    assert str(folder) in installed._run("-c", "import facedown; print(facedown.__file__)")
    return installed


@pytest.fixture(scope="module")
def server(release, tmp_path_factory):
    with release.server(tmp_path_factory.mktemp("served") / "facedown.sqlite") as server:
        yield server


def schema(database):
    with closing(sqlite3.connect(database)) as db:
        return sorted(db.execute("SELECT name, sql FROM sqlite_master"))


def test_the_frozen_samples_are_what_that_release_reads_and_writes(release, server, tmp_path):
    for sample in SAMPLES.iterdir():
        assert sample.read_bytes() == (release.folder / sample.relative_to(ROOT)).read_bytes()
    assert release.output("packs", "check", SAMPLES).count("is ready to play") == 2
    database = shutil.copy(SAMPLES / "facedown.sqlite", tmp_path)
    assert schema(database) == schema(server.database)
    with release.server(database) as reader:
        for name, expected in json.loads((SAMPLES / "expected.json").read_bytes()).items():
            release.output("save", expected["code"], tmp_path / name, "--database", database)
            frozen = json.loads((SAMPLES / f"{name}.json").read_bytes())
            assert json.loads((tmp_path / name).read_bytes()) == frozen
            opens_whole(Party(reader, expected["code"], expected["tokens"]), expected)


def in_mid_game(server, game):
    """Returns the party, and all that its people may see but the referee's wording."""
    party = Party.gather(server, game)
    pack = "journey-pack" if game == "adventure" else "story-pack"
    party.move("Ann", {"type": "choose_pack", "pack": pack})
    party.play(2)
    party.move("Ann", {"type": "undo"})
    line = party.say("Bo", "A frist line.")["version"]
    party.move("Bo", {"type": "correct_line", "entry": line, "text": "A first line, さくら."})
    for _ in range(12 if game == "adventure" else 120):
        name, move = party.any_move()
        if party.move(name, move)["view"]["status"] == "over":
            party.move("Ann", {"type": "undo"})
    assert party.move("Ann", {"type": "pause"})["view"]["status"] == "playing"

    looks = {name: party.look(name) for name in party.tokens}
    for look in looks.values():
        version = look.pop("version")
        look["view"] = {key: look["view"][key] for key in PUBLIC_KEYS if key in look["view"]}
        look["view"]["hand"].sort()
        look["view"]["waiting_on"].sort()
    seats = accepted(call("GET", f"{party.url}/seats"))
    for seat in seats["seats"]:
        del seat["present"]
    story = [{key: entry[key] for key in entry.keys() - {"told"}} for entry in party.story()]
    return party, {"version": version, "looks": looks, "seats": seats, "story": story}


PUBLIC_KEYS = (
    *("seat", "roles", "status", "hand", "waiting_on", "deck", "initiative", "players"),
    *("phase", "force", "cards_left", "successes", "winner", "piles"),
)


def test_what_that_release_stores_in_mid_game_opens_whole_and_goes_on(release, database, tmp_path):
    with release.server(database, packs=SAMPLES) as then:
        tables = [in_mid_game(then, game) for game in first_games.MOVES]
    for party, _ in tables:
        release.output("save", party.code, tmp_path / party.game, "--database", database)

    with Server(database, program=SEEDED, packs=SAMPLES, bot_pace=0) as now:
        for party, expected in tables:
            kept, loaded = party.through(now), load(tmp_path / party.game, now, party.game)
            assert kept.version == expected["version"]
            assert loaded.version == expected["version"] + 1  # the move that issues its tokens
            for opened in (kept, loaded):
                opens_whole(opened, expected)
                goes_on(opened)
    assert now.log.endswith("Press Ctrl+C to stop.\n")
