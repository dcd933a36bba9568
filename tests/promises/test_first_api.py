"""A program written against the first release (8303d89) still works. Only ever add to this.

tests/outside runs the same tests against that release, to prove that they ask nothing newer.
"""

import json
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.promises import first_games
from tests.promises.first_client import (
    STANDING,
    Client,
    body,
    close_code,
    error,
    hear,
    live,
    turned_away,
)
from tests.support.api import http

NOWHERE = "ACD-EFG-HJK"
PACK = Path(__file__).parents[1] / "samples" / "v1" / "story-pack.toml"


@pytest.fixture
def table(server):
    return Client(server.url)


@pytest.mark.parametrize("game", first_games.MOVES)
def test_a_match_takes_every_move_and_shows_every_key(release, game):
    release.referee(game)


@pytest.mark.parametrize("game", first_games.MOVES)
def test_a_table_takes_every_game_move_and_shows_every_key(server, game):
    table = Client(server.url, game)
    names = {seat: name for name, seat in table.seats.items()}

    def look(seat):
        standing = table.look(names[seat])
        return standing["view"], standing["offers"]

    def play(seat, move):
        table.move(names[seat], move.pop("type"), **move)

    first_games.make_every_move(game, list(names), look, play)
    watching = table.look(None)
    first_games.check_view(game, watching["view"], None)
    assert (watching["game"], watching["offers"], watching["view"]["hand"]) == (game, [], [])
    ended = table.move("Ann", "end", achieved=True)
    assert (ended["view"]["status"], ended["offers"]) == ("over", [])
    assert error(table.send("Ann", "end")) == (409, "over")
    assert table.move("Bo", "play_again", game="stack")["view"]["roles"][table.seats["Ann"]] != "gm"


def test_the_lasting_addresses_answer(server, table):
    rules = [f"/rules/{game}" for game in first_games.MOVES]
    for path in ("/", f"/t/{table.code}", *rules, "/healthz"):
        assert http().get(server.url + path).status_code == 200
    assert "/api/tables/{table}/moves" in body(http().get(f"{server.url}/openapi.json"))["paths"]
    typed = table.code.lower().replace("-", "")
    assert body(http().get(f"{server.url}/api/tables/{typed}"))["game"] == "stack"


def test_lines_are_said_corrected_removed_and_paged(table):
    said = [table.move("Bo", "say", text=f"<b>{n}</b>")["version"] for n in range(3)]
    assert said == [said[0], said[0] + 1, said[0] + 2]
    flags = {"stand_in": False, "corrected": False, "undone": False}
    entry = {"seat": table.seats["Bo"], "name": "Bo", "text": "<b>0</b>", "told": [], **flags}
    assert table.entry(said[0]).items() >= entry.items()
    assert table.entry(said[0])["at"] > 1_600_000_000

    newest = body(table.call(None, "GET", "/log?limit=2"))
    assert [entry["id"] for entry in newest["entries"]] == said[1:]
    rest = body(table.call(None, "GET", f"/log?before={newest['earlier']}"))
    assert (rest["entries"][-1]["id"], rest["earlier"]) == (said[0], None)
    assert all(isinstance(told, str) for entry in rest["entries"] for told in entry["told"])

    table.move("Bo", "correct_line", entry=said[0], text="Better.")
    assert table.entry(said[0]).items() >= {"text": "Better.", "corrected": True}.items()
    table.move("Ann", "remove_line", entry=said[1])
    assert table.entry(said[1]) is None


def test_undo_pause_prompts_and_repeats_keep_their_meaning(table):
    assert error(table.send("Ann", "undo")) == (409, "nothing_to_undo")
    placing = next(offer["move"] for offer in table.look("Bo")["offers"] if offer["due"])
    kind, key = placing.pop("type"), {"Idempotency-Key": "once"}

    paused = table.move("Cy", "pause")
    assert (paused["paused"], paused["offers"]) == (True, [])
    assert table.entry(paused["version"]).items() >= {"seat": None, "name": None}.items()
    assert error(table.send("Bo", kind, key, **placing)) == (409, "paused")
    assert not table.move("Bo", "resume")["paused"]

    placed = table.move("Bo", kind, key, **placing)["version"]
    assert table.move("Bo", kind, key, **placing)["version"] == placed
    assert error(table.send("Bo", "undo")) == (409, "not_narrator")
    table.move("Ann", "undo", prompt=str(placed))
    assert table.entry(placed)["undone"]
    assert error(table.send("Bo", kind, **placing)) == (409, "stale")


def test_seats_and_roles_change_hands(table):
    ann, bo, cy = table.seats.values()
    host = {"seat": ann, "role": "gm", "host": True, "stand_in": False, "present": True}
    table.look("Ann")
    assert table.sitters()["Ann"].items() >= host.items()
    assert error(table.knock(name=" BO ")) == (409, "name_taken")
    assert error(table.knock(name="Di", role="gm")) == (409, "role_taken")
    assert error(table.send("Bo", "lock", on=True)) == (409, "not_host")
    assert error(table.send("Bo", "end")) == (409, "wrong_role")
    assert error(table.send("Ann", "hand_over", to=ann)) == (409, "wrong_seat")

    table.move("Cy", "rename", name="Cyril")
    assert table.sitters()["Cyril"]["seat"] == cy
    assert table.move("Ann", "hand_over", to=bo)["view"]["roles"][bo] == "gm"
    assert table.move("Bo", "take_role", role="player")["view"]["roles"][bo] == "player"
    table.move("Ann", "make_host", seat=bo)
    assert table.sitters()["Bo"]["host"]

    renewed = body(table.call("Bo", "POST", f"/seats/{cy}/token"), 201)
    assert (renewed["table"], renewed["seat"]) == (table.code, cy)
    assert error(table.call("Cy", "GET")) == (401, "wrong_token")
    table.tokens["Cy"] = renewed["token"]
    table.move("Bo", "remove_seat", seat=table.look("Cy")["view"]["seat"])
    assert error(table.call("Cy", "GET")) == (401, "wrong_token")
    assert table.send("Ann", "leave").status_code == 200
    assert error(table.send("Ann", "leave")) == (401, "wrong_token")


def test_a_host_who_is_here_is_not_voted_out(table):
    with live(table.url, table.greeting("Ann")) as socket:
        hear(socket)
        assert error(table.send("Bo", "vote_host", seat=table.seats["Bo"]))[0] == 409


def test_the_host_locks_fills_and_deletes_the_table(table):
    table.move("Ann", "pause")
    locked = table.move("Ann", "lock", on=True)["version"]
    assert table.move("Ann", "lock", on=True)["version"] == locked
    assert body(table.call("Ann", "GET", "/seats"))["locked"]
    assert error(table.call(None, "GET")) == (401, "locked")
    assert error(table.knock(name="Di")) == (409, "locked")
    assert turned_away(table.url, {}) == 4401
    table.move("Ann", "lock")

    for on in ({"on": True}, {}):
        table.move("Ann", "stand_in", seat=table.seats["Bo"], **on)
        assert table.sitters()["Bo"]["stand_in"] == bool(on)
    table.move("Ann", "add_stand_in", role="player")
    assert [seat["stand_in"] for seat in table.sitters().values()].count(True) == 1
    for n in range(9):
        body(table.knock(name=f"Guest {n}"), 201)
    assert error(table.knock(name="Thirteen")) == (409, "full")

    with live(table.url, {}) as socket:
        hear(socket)
        assert table.call("Ann", "DELETE").status_code == 204
        assert close_code(socket) == 4404
    assert error(table.call(None, "GET")) == (404, "no_such_table")


def test_ideas_packs_and_odds_are_asked_for(table):
    version = table.move("Ann", "choose_pack", pack="heist")["version"]
    assert table.move("Ann", "show_odds", on=True)["version"] == version + 1
    assert table.move("Ann", "show_odds")["version"] == version + 2
    idea = table.move("Ann", "ask_idea", kind="opening")["idea"]
    assert (idea["kind"], bool(idea["parts"]), table.look("Bo")["idea"]) == ("opening", True, None)
    assert table.move("Ann", "drop_idea")["idea"] is None


def test_each_error_keeps_its_status_and_each_limit_its_room(server, table):
    elsewhere = {"Origin": "http://elsewhere.test"}
    assert error(table.send("Bo", "pause", elsewhere)) == (403, "cross_site")
    assert error(table.send(None, "pause")) == (401, "wrong_token")
    assert error(http().get(f"{server.url}/api/nothing")) == (404, "not_found")
    assert error(table.call("Bo", "PUT", "/log")) == (405, "wrong_method")
    assert error(table.send("Bo", "say", text="a" * 65_537)) == (413, "too_large")
    for malformed in (
        table.send("Bo", "dance"),
        table.send("Bo", "say", text=""),
        table.send("Bo", "say", text="a" * 4001),
        table.send("Bo", "say", {"Idempotency-Key": "k" * 129}, text="a"),
        table.send("Bo", "rename", name="a" * 41),
        table.send("Bo", "describe", occupation="a" * 201),
        table.call("Bo", "GET", "/log?limit=201"),
    ):
        assert error(malformed) == (422, "malformed")
    table.move("Bo", "say", {"Idempotency-Key": "k" * 128}, text="🦊" * 4000)
    table.move("Bo", "rename", name="a" * 40)
    table.move("Bo", "describe", occupation="a" * 200)
    body(table.call("Bo", "GET", "/log?limit=200"))


def test_the_socket_sends_each_message(table):
    with live(table.url, table.greeting("Bo")) as bo, live(table.url, {}) as watcher:
        first = hear(bo)
        assert (first["type"], first.keys() >= {*STANDING, "log"}) == ("update", True)
        assert hear(watcher)["view"]["seat"] is None
        saying = {"type": "move", "id": "1", "move": {"type": "say", "text": "Hello."}}
        for _ in ("sent", "repeated"):
            bo.send(json.dumps(saying))
            assert hear(bo, type="update", id="1")["version"] == first["version"] + 1
        seen = hear(watcher, version=first["version"] + 1)
        assert (seen.get("id"), [entry["text"] for entry in seen["log"]]) == (None, ["Hello."])
        table.move("Bo", "say", {"Idempotency-Key": "2"}, text="Again.")
        hear(bo, type="update", id="2")

        bo.send(json.dumps({"type": "move", "id": "3", "move": {"type": "end"}}))
        assert hear(bo, type="refused", id="3", code="wrong_role")["message"]
        bo.send("{")
        hear(bo, type="refused", id=None, code="malformed")
        bo.send("ping")
        assert bo.recv(30) == "pong"
        bo.send("a" * 65_537)
        assert close_code(bo) == 1009


def test_the_socket_closes_with_each_code(server, table):
    assert turned_away(table.url, {"token": "wrong"}) == 4401
    assert turned_away(f"{server.url}/api/tables/{NOWHERE}", {}) == 4404
    assert turned_away(table.url, []) == 4422
    with ExitStack() as held:
        sockets = [held.enter_context(live(table.url, table.greeting("Bo"))) for _ in range(16)]
        assert all(map(hear, sockets))
        assert turned_away(table.url, table.greeting("Bo")) == 4409
        table.send("Bo", "leave")
        assert close_code(sockets[0]) == 4401


def test_guessing_is_cut_short_and_a_stopping_server_says_so(release, tmp_path):
    with release.server(tmp_path / "facedown.sqlite", rate_limits="on") as server:
        table, nowhere = Client(server.url), f"{server.url}/api/tables/{NOWHERE}"
        *allowed, last = (http().get(nowhere) for _ in range(41))
        assert set(map(error, allowed)) == {(404, "no_such_table")}
        assert (error(last), "retry-after" in last.headers) == ((429, "too_fast"), True)
        assert turned_away(nowhere, {}) == 4429
        with live(table.url, table.greeting("Bo")) as socket:
            hear(socket)
            server.process.terminate()
            assert close_code(socket) == 1012


def test_the_commands_take_their_flags(release, server, table, tmp_path):
    run = release.output
    served, copy = (("--database", at) for at in (server.database, tmp_path / "copy.sqlite"))
    table.move("Bo", "say", text="For the record.")
    assert run("--version").startswith("facedown ")
    serving = run("serve", "--help")
    assert all(flag in serving for flag in ("port", "host", "lan", "database"))

    run("save", table.code, tmp_path / "saved.json", *served)
    loaded = run("load", tmp_path / "saved.json", *copy, "--public-url", "https://example.org")
    assert loaded.count("https://example.org/t/") == 3
    (listed,) = json.loads(run("tables", "--json", *copy))
    assert listed.keys() >= {"table", "game", "opened", "played", "moves"}
    assert "For the record" in run("export", listed["table"], "--format", "markdown", *copy)
    run("export", listed["table"], "--format", "html", "--output", tmp_path / "story", *copy)
    assert "For the record" in (tmp_path / "story").read_text(encoding="utf-8")
    run("backup", tmp_path / "backup.sqlite", *copy)
    run("prune", "--days", 1, "--yes", *copy)
    assert json.loads(run("tables", "--json", "--database", tmp_path / "backup.sqlite")) == [listed]

    assert "western" in run("packs", "list")
    assert "story-pack" in run("packs", "check", PACK)
    for game, flags in {
        "stack": ("--decks", 1, "--failed-rescue-burns"),
        "adventure": ("--pack", 12, "--legs", 2),
        "destiny": ("--no-jokers", "--bennies-stack", "--starting-bennies", 1, "--plain-miss"),
    }.items():
        assert json.loads(run("odds", game, *flags, "--json"))
        pack = "journey" if game == "adventure" else "heist"
        playing = ("--games", 2, "--players", 2, "--seed", 1, "--story-pack", pack, "--json")
        assert json.loads(run("simulate", game, *flags, *playing))["games"] == 2
