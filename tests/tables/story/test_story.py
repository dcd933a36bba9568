"""Writing, correcting and removing lines; the X-card; and the next game."""

import html
from collections import Counter
from unittest.mock import Mock

import pytest

from facedown.engine import referee
from facedown.games import GAMES
from tests.support.api import ODD_NAMES, Inside, Table, refusal

REGRET = "Xylophones were a mistake."


def everything_shown(table):
    """All that anyone is sent on arriving, by any way."""
    shown = []
    for person in (*table.people, table.spectator):
        shown += [person.call("GET", path).text for path in ("", "/log")]
        shown += [person.page(path).text for path in ("?watch", "/update?since=0")]
    paths = ("/screen", "/story", "/story.md", "/story.html")
    return "".join(shown + [table.spectator.page(path).text for path in paths])


def test_a_line_is_kept_exactly_as_typed_and_shown_as_text(server):
    table = Table(server, "stack", *ODD_NAMES)
    lines = [f"  {person.name}\n\n<script>{{{{ 1 }}}}</script> &amp; " for person in table.people]
    for person, line in zip(table.people, lines, strict=True):
        person.say(line)
    assert table.lines() == lines
    assert list(table.seats()) == ["Ann", *ODD_NAMES]
    for path in ("", "/screen", "/story", "/story.html"):
        page = table.host.page(path).text
        assert "<b>x</b>" not in page
        assert "<script>{{" not in page
        assert all(line in html.unescape(page) for line in lines)


def test_only_its_writer_corrects_a_line_and_sockets_get_it_again(server):
    table = Table(server, "stack", "Bo")
    ann, bo = table.people
    line = bo.say(REGRET)
    assert refusal(ann.send("correct_line", entry=line, text="Mine.")) == (409, "not_yours")
    with ann.live() as live:
        live.next()
        bo.move("correct_line", entry=line, text="Drums.")
        (entry,) = live.next()["log"]
    assert (entry["id"], entry["text"], entry["corrected"]) == (line, "Drums.", True)
    assert table.story()[-1] == entry
    assert REGRET not in everything_shown(table)


def test_its_writer_the_narrator_or_the_host_removes_a_line_for_good(server):
    table = Table(server, "stack", "Bo", "Cy", "Di", role="player")
    host, narrator, writer, other = table.people
    for remover in (writer, narrator, host):
        line = writer.say(REGRET)
        assert refusal(other.send("remove_line", entry=line)) == (409, "not_narrator")
        remover.move("remove_line", entry=line)
        assert refusal(writer.send("correct_line", entry=line, text="No!")) == (409, "no_such_line")
        assert writer.page(f"/lines/{line}").status_code == 404
    for entry in (0, 10**30):
        assert refusal(host.send("remove_line", entry=entry)) == (409, "no_such_line")
    assert REGRET not in everything_shown(table)


@pytest.mark.parametrize(
    ("game", "writer", "type"),
    [
        ("stack", 0, "set_premise"),
        ("stack", 1, "propose"),
        ("stack", 0, "call_action"),
        ("stack", 0, "call_resist"),
        ("adventure", 1, "propose"),
        ("destiny", 1, "propose"),
        ("destiny", 0, "challenge"),
    ],
)
def test_a_line_that_came_with_a_move_can_be_removed_and_the_move_stands(
    server, game, writer, type
):
    table = Table(server, game, "Bo")
    ann, bo = table.people
    bo.move(**next(offer["move"] for offer in bo.game_offers() if offer["due"]))
    writer = table.people[writer]
    line = writer.move(**writer.offer(type) | {"text": REGRET})["version"]
    waiting_on = ann.view["waiting_on"]
    assert table.lines() == [REGRET]
    with bo.live_page() as page:
        page.next()
        (entry,) = page.reach(ann.move("remove_line", entry=line)["version"])["entries"]
        assert f'id="e{line}"' in entry
        assert REGRET not in page.heard[-1]
    assert ann.view["waiting_on"] == waiting_on
    assert REGRET not in everything_shown(table)
    ann.move("end")
    assert REGRET not in ann.page().text + ann.page("/story.md").text


def test_a_removed_line_stays_out_after_an_undo_and_a_restart(tmp_path):
    with Inside(tmp_path) as server:
        table = Table(server, "adventure", "Bo")
        ann, bo = table.people
        bo.move(**bo.offer("begin"))
        line = bo.move("propose", text=REGRET)["version"]
        ann.move("draw")
        bo.move("remove_line", entry=line)
        ann.move("undo")
        assert REGRET not in everything_shown(table)
        server.restart()
        assert REGRET not in everything_shown(table)


def test_removing_an_old_line_replays_only_the_moves_that_could_show_it(tmp_path, monkeypatch):
    with Inside(tmp_path) as server:
        ann, bo = Table(server, "stack", "Bo").people
        bo.move(**bo.offer("place"))
        line = bo.move("propose", text=REGRET)["version"]
        for number in range(200):
            if number == 70:
                ann.move("dismiss", player=bo.seat)
            before = ann.move("set_premise", title=f"Part {number}")["view"]
        evolve = Mock(wraps=referee.evolve)
        monkeypatch.setattr(referee, "evolve", evolve)
        assert ann.move("remove_line", entry=line)["view"] == before
        assert 70 < evolve.call_count < 150  # to move 128, then from the state kept at 192
        for _ in range(131):
            view = ann.move("undo")["view"]
        assert view["premise"]["title"] == "Part 69"
        assert view["players"][bo.seat]["proposal"]
        assert REGRET not in repr(view)


def test_a_pause_stops_the_game_but_not_the_story_and_anyone_can_lift_it(server):
    ann, bo = Table(server, "stack", "Bo").people
    place = bo.offer("place")
    assert ann.move("pause")["offers"] == bo.look()["offers"] == []
    assert refusal(bo.send(**place)) == (409, "paused")
    bo.say("Shall we skip the spiders?")
    bo.move("resume")
    bo.move(**place)


def test_nothing_stored_or_sent_shows_who_paused(tmp_path):
    def pause(place):
        table = Table(server, "adventure", "Bo", "Cy")
        ann, pauser = table.host, table.people[place]
        with ann.live() as live, ann.live_page() as page:
            live.next(), page.next()
            version = pauser.move("pause", key=pauser.name)["version"]
            live.drain(), page.drain()
            (row,) = server.run(server.store.read(table.code, version))
            seen = [row.request, row.body, table.seats(), table.story()[-1] | {"at": 0}]
        text = repr([*seen, live.heard[1:], page.heard[1:]]).replace(table.code, "")
        for person in table.people:
            text = text.replace(person.seat, person.name)
        return text.replace(str(row.at), "")

    with Inside(tmp_path) as server:
        assert pause(1) == pause(2)


def roles(table):
    return {name: seat["role"] for name, seat in table.seats().items()}


def narrator(table):
    (person,) = (p for p in table.people if p.view["roles"][p.seat] in ("gm", "mc", "storyteller"))
    return person


def test_the_next_game_has_the_same_people_and_the_roles_go_round(server):
    table = Table(server, "stack", "Bo", "Cy", options={"decks": 1})
    cy = table.people[2]
    table.host.say("Once upon a time.")
    assert refusal(cy.send("play_again", game="stack")) == (409, "still_playing")
    for game, expected in [
        ("stack", ["player", "gm", "player"]),
        ("adventure", ["adventurer", "force", "mc"]),
        ("destiny", ["storyteller", "player", "player"]),
    ]:
        narrator(table).move("end")
        assert refusal(cy.send("play_again", game="chess")) == (422, "malformed")
        answer = cy.move("play_again", game=game)
        assert (answer["game"], answer["view"]["status"]) == (game, "playing")
        assert list(roles(table).values()) == expected
        assert answer["view"]["options"].get("decks", 1) == 1
    assert table.lines() == ["Once upon a time."]
    assert table.host.page("/story.md").text.count("# Chapter ") == 4


@pytest.mark.parametrize("bot_narrates", [False, True])
def test_in_the_next_game_bots_keep_their_seats_and_narrate_only_if_one_did(tmp_path, bot_narrates):
    with Inside(tmp_path, bot_pace=100) as server:
        table = Table(server, "stack", "Bo")
        ann, bo = table.people
        ann.move("add_stand_in", role="player")
        for game in (*GAMES, "stack")[1:]:
            last = narrator(table)
            last.move("end")
            if bot_narrates:
                ann.move("stand_in", seat=ann.seat, on=True)
            bo.move("play_again", game=game)
            assert narrator(table) is (ann if bot_narrates or last is bo else bo)
            assert (
                Counter(seat["stand_in"] for seat in table.seats().values())[True]
                == 1 + bot_narrates
            )
            assert None not in roles(table).values()
