"""One table, served by two processes on PostgreSQL with no sticky routing."""

import json
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from tests.support.party import Party, call, hear, hear_version, present
from tests.support.server import Server, eventually


@pytest.fixture(scope="module")
def servers(cluster):
    cluster.start()
    database = cluster.database()
    with Server(database, bot_pace=0) as one, Server(database, bot_pace=0) as two:
        yield one, two


@pytest.fixture
def ways(servers, postgres):
    """The same party, by way of each server."""
    party = Party.gather(servers[0])
    yield party, party.through(servers[1])
    assert "Traceback" not in servers[0].log + servers[1].log


def agree(here, there):
    assert (here.views(), here.story()) == (there.views(), there.story())


def test_one_game_is_played_across_both_and_each_socket_hears_every_move_once(ways):
    chance = random.Random(1)
    with ways[0].live("Bo") as near, ways[1].live("Bo") as far:
        first = ways[0].version
        heard = [[hear_version(socket, first)] for socket in (near, far)]
        for _ in range(25):
            chance.choice(ways).move(*chance.choice(ways).any_move())
        for socket, updates in zip((near, far), heard, strict=True):
            updates += [hear(socket, bool) for _ in range(25)]
    assert [update["version"] for update in heard[0]] == list(range(first, first + 26))
    assert heard[0] == heard[1]
    agree(*ways)


def test_of_two_answers_to_one_prompt_one_wins_and_the_other_is_told_why(servers, postgres):
    with ThreadPoolExecutor() as threads:
        for _ in range(5):
            party = Party.gather(servers[0])
            ways = party, party.through(servers[1])
            version = ways[1].version
            placings = [move for move in party.game_moves("Bo") if move["type"] == "place"]
            answers = list(threads.map(Party.send, ways, ["Bo", "Bo"], placings))
            assert sorted(answer.status_code for answer in answers) == [200, 409]
            assert party.version == version + 1
            agree(*ways)


def test_racing_lines_are_all_kept_and_a_request_sent_to_both_is_made_once(ways):
    lines = [str(number) for number in range(20)]
    with ThreadPoolExecutor(8) as threads:
        sent = [threads.submit(way.say, "Bo", line, key=line) for line in lines for way in ways]
    assert all(each.result() for each in sent)
    assert Counter(ways[0].lines()) == Counter(lines)
    agree(*ways)


def test_what_the_host_ends_on_one_server_ends_on_the_other(ways):
    here, there = ways
    with there.live("Bo") as removed, there.live(None) as watcher:
        hear(removed, bool), hear(watcher, bool)
        here.move("Ann", {"type": "remove_seat", "seat": here.seats["Bo"]})
        assert call("GET", there.url, here.tokens["Bo"]).status_code == 401
        eventually(lambda: removed.close_code == 4401)
        call("DELETE", here.url, here.tokens["Ann"]).raise_for_status()
        eventually(lambda: watcher.close_code == 4404)
    assert call("GET", there.url).status_code == 404


def test_a_stand_in_moves_once_though_both_servers_run_it(ways):
    here, there = ways
    with here.live("Ann") as near, there.live("Bo") as far:
        hear(near, bool), hear(far, bool)
        for _ in range(3):
            here.move("Ann", {"type": "add_stand_in", "role": "player"})
        people = set(here.seats.values())
        eventually(lambda: set(there.look(None)["view"]["waiting_on"]) <= people)
    deeds = [
        (each["seat"], each["text"], *each["told"]) for each in here.story() if each["stand_in"]
    ]
    assert len({seat for seat, *_ in deeds}) == 3
    assert len(set(deeds)) == len(deeds)
    assert "could not move" not in here.server.log + there.server.log


@pytest.mark.slow
def test_when_one_server_is_killed_the_other_has_every_move_and_sees_who_went(ways):
    here, there = ways
    acknowledged = []

    def talk():
        with suppress(httpx.TransportError):
            for number in range(150):
                acknowledged.append(here.say("Bo", str(number))["version"])

    with here.live("Bo"), there.live("Ann") as survivor, ThreadPoolExecutor() as threads:
        eventually(lambda: present(here) == present(there) == {"Ann", "Bo"})
        talking = threads.submit(talk)
        eventually(lambda: len(acknowledged) > 10)
        here.server.kill()
        here.server.start()
        talking.result()
        hear_version(survivor, acknowledged[-1])
        assert there.lines()[: len(acknowledged)] == list(map(str, range(len(acknowledged))))
        there.play(3)
        eventually(lambda: present(here) == present(there) == {"Ann"})
    agree(here, there)


def test_when_postgresql_restarts_every_socket_catches_up(ways, postgres):
    here, there = ways
    with here.live("Bo") as near, there.live("Ann") as far:
        hear(near, bool), hear(far, bool)
        here.play(3)
        before = here.version
        postgres.restart()
        # Made before the other server is listening again, so its hint reaches nobody.
        near.send(json.dumps({"type": "move", "id": "1", "move": {"type": "say", "text": "Back."}}))
        for socket in (near, far):
            assert hear_version(socket, before + 1)["log"][-1]["text"] == "Back."
        with there.live("さくら"):
            eventually(lambda: present(here) == present(there) == {"Ann", "Bo", "さくら"})
    agree(here, there)
