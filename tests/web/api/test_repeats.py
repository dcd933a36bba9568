"""Idempotency keys and prompts: a tap counts once, and only for the question that it answered."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from tests.support.api import Table, refusal


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


def journey(server):
    table = Table(server, "adventure", "Bo", "Cy")
    table.people[1].move("begin", origin="Leeds", destination="Lima")
    return table


def test_one_request_sent_ten_times_in_parallel_draws_one_card(server):
    table = journey(server)
    version = table.version
    answers = at_once(*[lambda: table.host.move("draw", key="first draw!")] * 10)
    assert {(a["version"], a["view"]["cards_left"]) for a in answers} == {(version + 1, 51)}


def test_one_id_sent_down_ten_sockets_draws_one_card_and_each_is_answered(server):
    table = journey(server)
    with ExitStack() as stack:
        sockets = [stack.enter_context(table.host.live()) for _ in range(10)]
        for live in sockets:
            live.move("1", "draw")
        for live in sockets:
            assert live.answer("1")["view"]["cards_left"] == 51
            assert all(message["type"] == "update" for message in live.drain())
    assert table.host.move("draw", key="1")["view"]["cards_left"] == 51


def test_a_key_is_scoped_to_its_seat(server):
    table = Table(server, "stack", "Bo")
    for person in table.people * 2:
        person.move("say", key="1", text=person.name)
    assert table.lines() == ["Ann", "Bo"]


def test_a_refused_move_does_not_use_up_its_key(server):
    table = Table(server)
    assert refusal(table.host.send("undo", key="1")) == (409, "nothing_to_undo")
    table.host.move("say", key="1", text="Never mind.")
    assert table.lines() == ["Never mind."]


def test_a_repeated_pause_does_not_stop_a_game_that_has_gone_on(server):
    ann, bo = Table(server, "stack", "Bo").people
    bo.move("pause", key="1")
    ann.move("resume")
    assert not bo.move("pause", key="1")["paused"]


def test_of_two_tabs_answering_one_prompt_one_wins_and_the_other_is_told_why(server):
    table = journey(server)
    draw = table.host.offer("draw")
    answers = at_once(*[lambda: table.host.send(**draw)] * 2)
    won, lost = sorted(answers, key=lambda answer: answer.status_code)
    assert won.json()["view"]["cards_left"] == table.host.view["cards_left"] == 51
    assert refusal(lost) == (409, "stale")


def test_four_players_placing_at_once_are_none_of_them_stale(server):
    table = Table(server, "stack", "Bo", "Cy", "Di", "Ed")
    taps = [(player, player.offer("place")) for player in table.people[1:]]
    at_once(*[lambda player=player, move=move: player.move(**move) for player, move in taps])
    assert table.spectator.view["waiting_on"] == []


def test_story_a_rename_and_a_newcomer_make_no_tap_stale(server):
    table = journey(server)
    draw = table.host.offer("draw")
    table.people[2].say("Wait for me!")
    table.people[1].move("rename", name="Bodil")
    table.join("Di")
    assert table.host.move(**draw)["view"]["cards_left"] == 51


def test_a_tap_from_before_an_undo_is_stale_though_the_same_question_is_back(server):
    table = journey(server)
    draw = table.host.offer("draw")
    table.host.move(**draw)
    table.host.move("undo")
    assert refusal(table.host.send(**draw)) == (409, "stale")
    assert table.host.move(**table.host.offer("draw"))["view"]["cards_left"] == 51


def test_a_tap_from_the_last_game_is_stale_in_the_next(server):
    table = Table(server)
    end = table.host.offer("end")
    table.host.move(**end)
    table.host.move("play_again", game="stack")
    assert refusal(table.host.send(**end)) == (409, "stale")
