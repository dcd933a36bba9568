"""Bots in the seats of a live table, and ideas for the people."""

import asyncio
import re
from pathlib import Path

import pytest

from facedown.games import GAMES
from tests.support.api import Inside, Person, Table, accepted, http, refusal, seated_by
from tests.support.server import eventually

SAMPLE = Path(__file__).parents[1] / "samples/v1/story-pack.toml"


@pytest.fixture(scope="module")
def quick(tmp_path_factory):
    with Inside(tmp_path_factory.mktemp("quick")) as server:
        yield server


def with_a_bot_narrator(server, game="stack", name="Ann", pack=None):
    table = Table(server, game, host=name, role=GAMES[game].roles[1].id)
    if pack:
        table.host.move("choose_pack", pack=pack)
    table.host.move("add_stand_in", role=GAMES[game].narrator.id)
    return table


def hear_a_bot(live):
    return live.until(lambda update: any(entry["stand_in"] for entry in update["log"]))


def watch_to_the_end(person):
    with person.live() as live:
        person.move("stand_in", seat=person.seat, on=True)
        live.until(lambda update: update["view"]["status"] == "over")


def let_bots_run(server):
    """At no pace, a bot that was going to move has long since done so."""
    server.run(asyncio.sleep(0.2))


@pytest.mark.parametrize("game", ["stack", "destiny"])
def test_whoever_speaks_to_a_bot_narrator_is_told_once_how_to_get_an_answer(quick, game):
    table = with_a_bot_narrator(quick, game)
    ann = table.host

    def hints():
        let_bots_run(quick)
        return sum("To have me answer it" in told for told in table.told())

    with ann.live() as live:
        hear_a_bot(live)
        first = ann.offer("place" if game == "stack" else "create")
        ann.move(**{**first, "prompt": None})
        ann.move("say", text="Back in a minute.", aside=True)
        assert hints() == 0
        ann.say("I search the cellar for my sister Odile.")
        eventually(hints)
        ann.say("Odile?")
        assert hints() == 1


def test_a_bot_is_labelled_as_one_wherever_it_appears(quick):
    table = with_a_bot_narrator(quick)
    with table.host.live() as live:
        live.until(lambda update: any(e["stand_in"] and e["text"] for e in update["log"]))
    assert [seat["stand_in"] for seat in table.seats().values()] == [False, True]
    assert all(entry["stand_in"] for entry in table.story() if entry["text"])
    assert " (bot):**" in table.host.page("/story.md").text
    for path in ("", "/story.html"):
        assert '<i class="tag">bot</i>' in table.host.page(path).text


@pytest.mark.parametrize("place", [0, 1], ids=["the narrator's", "a player's"])
def test_the_host_gives_any_seat_to_a_bot_and_its_owner_takes_it_back(quick, place):
    table = Table(quick, "stack", "Bo")
    owner = table.people[place]
    with owner.live() as live:
        table.host.move("stand_in", seat=owner.seat, on=True)
        hear_a_bot(live)
        assert f"A bot stands in for {owner.name}." in table.told()
        said = owner.say("That was not me.")
        owner.move("stand_in", seat=owner.seat, on=False)
    assert not table.seats()[owner.name]["stand_in"]
    assert table.told()[-1] == f"{owner.name} takes over from the bot."
    assert [entry["stand_in"] for entry in table.story() if entry["id"] == said] == [False]


def test_an_owner_who_plays_has_taken_the_seat_back(tmp_path):
    with Inside(tmp_path, bot_pace=100) as server:
        table = Table(server, "stack", "Bo")
        ann, bo = table.people
        ann.move("stand_in", seat=bo.seat, on=True)
        bo.move(**bo.offer("place"))
        assert not table.seats()["Bo"]["stand_in"]


def test_a_bot_that_nobody_owns_can_be_handed_to_a_person(quick):
    table = with_a_bot_narrator(quick)
    seat = table.seats()["Narrator"]["seat"]
    assert refusal(table.host.send("stand_in", seat=seat, on=False)) == (409, "no_owner")
    token = accepted(table.host.call("POST", f"/seats/{seat}/token"), 201)["token"]
    assert not table.seats()["Narrator"]["stand_in"]
    assert Person(table, token=token).move("end")["view"]["status"] == "over"


def test_bots_rest_with_only_a_watcher_there_or_while_paused_and_go_on_after_a_restart(tmp_path):
    with Inside(tmp_path, bot_pace=100) as server:
        table = with_a_bot_narrator(server)
        table.host.move("pause")
    with Inside(tmp_path) as table.server:
        version = table.version
        with table.host.live() as live:
            live.next()
            let_bots_run(table.server)
            assert table.version == version
        table.host.move("resume")  # anonymous, so it does not count as a visit
        with table.spectator.live() as live:
            live.next()
            let_bots_run(table.server)
            assert table.version == version + 1
            with table.host.live():
                hear_a_bot(live)


@pytest.mark.parametrize("game", GAMES)
def test_a_solo_game_starts_in_one_tap_reaches_its_end_and_repeats_no_prompt(quick, game, caplog):
    opened = http().post(quick.url, data={"solo": game})
    table = Table(quick)
    person = seated_by(table, opened)
    person.seat = person.view["seat"]
    watch_to_the_end(person)
    assert len(table.lines()) > 30
    long_lines = [line for line in table.lines() if len(line) > 90]
    assert len(set(long_lines)) == len(long_lines) > 5
    assert not caplog.records


@pytest.mark.parametrize("change", ["edited", "gone"])
def test_a_game_survives_a_restart_and_its_pack_changing_or_going_away(tmp_path, change, caplog):
    pack = tmp_path / "packs/seas.toml"
    pack.parent.mkdir()
    pack.write_bytes(SAMPLE.read_bytes())
    with Inside(tmp_path) as server:
        table = with_a_bot_narrator(server, pack="seas")
        with table.host.live() as live:
            live.until(lambda update: any("lighthouse" in e["text"] for e in update["log"]))
        if change == "gone":
            pack.unlink()
        else:
            pack.write_bytes(
                SAMPLE.read_bytes().replace(b"lighthouse", b"mill").replace(b"fog", b"x")
            )
        server.restart()
        assert table.host.page().status_code == 200
        watch_to_the_end(table.host)
        assert sum("stole the lamp" in line for line in table.lines()) == 1
    assert not caplog.records


@pytest.mark.parametrize("game", ["stack", "destiny"])
def test_a_bots_line_is_held_to_the_limit_of_a_post(tmp_path, game, caplog):
    wordy = SAMPLE.read_text(encoding="utf-8").replace("{who}", "{who} " * 150)
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs/wordy.toml").write_text(
        wordy.replace("Captain Sprat", "Sprat " * 33), "utf-8"
    )
    with Inside(tmp_path) as server:
        table = with_a_bot_narrator(server, game, name="N" * 40, pack="wordy")
        watch_to_the_end(table.host)
        assert 1000 < max(map(len, table.lines())) <= 4000
    assert not caplog.records


def test_an_idea_is_for_one_seat_and_none_repeats(quick):
    table = Table(quick, "adventure", "Bo", "Cy")
    ann, bo, _ = table.people
    bo.move(**bo.offer("begin"))
    story = table.story()
    answer = bo.send("ask_idea", kind="plot")
    assert refusal(answer) == (409, "no_such_idea")
    kind = re.search(r"Choose from (\w+)", answer.text)[1]
    ideas = [bo.move("ask_idea", kind=kind)["idea"] for _ in range(8)]
    assert len(set(map(repr, ideas))) == 8
    assert ideas[-1].keys() == {"kind", "parts"}
    assert ann.look()["idea"] is table.spectator.look()["idea"] is None
    assert table.story() == story
    assert bo.move("drop_idea")["idea"] is None


def test_bots_play_for_someone_whose_browser_runs_no_script(quick):
    table = with_a_bot_narrator(quick)
    quick.forget()
    ann = table.host
    ann.post(move="type=add_stand_in&role=player")
    version = table.version
    ann.page()
    eventually(lambda: table.version > version)
