"""Whoever goes away, those who are left can go on, and nobody seizes a table from sleepers."""

import asyncio
from contextlib import closing
from functools import wraps

import pytest

from facedown import packs
from facedown.engine.errors import Refused
from facedown.engine.frozen import replace
from facedown.games import GAMES
from facedown.storage import open_store
from facedown.tables.codes import hashed
from facedown.tables.events import AlertsSet
from facedown.tables.library import Library
from facedown.tables.lobby import Lobby
from facedown.tables.rules.people.absence import (
    DAY,
    GRACE,
    HOUR,
    LONE_WAIT,
    RECONNECTING,
    SLOW_GRACE,
)
from facedown.tables.rules.people.carry_on import way_on

FIVE = ("Ann", "Bo", "Cy", "Di", "Ed")


class Page:
    def __init__(self, token, seat):
        self.tokens, self.redrawn = {hashed(token): seat}, 0

    def notice_presence(self, news):
        self.redrawn += 1

    def hear(self, news):
        pass


class Party:
    """Ann hosts and narrates. Time passes only when a test says so."""

    def __init__(self, store):
        self.store, self.now = store, 1_800_000_000.0

    async def gather(self, names=FIVE, game=GAMES["stack"]):
        self.library = Library(games={game.id: game}, packs=packs.built_in())
        self.lobby = self.new_process()
        self.table, *ann = await self.lobby.open(game, game.options(), names[0], None)
        self.held = {names[0]: ann} | {name: await self.table.sit(name, None) for name in names[1:]}
        self.pages = {}
        self.come(*names)

    def new_process(self):
        return Lobby(self.store, self.library, clock=lambda: self.now)

    async def restart(self):
        self.lobby, self.pages = self.new_process(), {}
        self.table = await self.lobby.find(self.table.code)

    def seat(self, name):
        return self.held[name][0]

    def names(self, seats):
        return sorted(self.table.room.names[seat] for seat in seats)

    def come(self, *names):
        for name in names:
            self.pages[name] = Page(*reversed(self.held[name]))
            self.table.audience.admit(self.pages[name])

    def go(self, *names):
        for name in names:
            self.table.audience.release(self.pages.pop(name))

    async def wait(self, seconds):
        self.now += seconds
        await self.lobby.tidy(0)

    async def move(self, name, type, **fields):
        await self.table.move(self.held[name][1], {"type": type, **fields})
        await self.quiet()

    async def quiet(self):
        await asyncio.sleep(0)
        await self.table.catch_up()  # which waits its turn behind any write

    async def vote(self, *names, candidate):
        for name in names:
            await self.move(name, "vote_host", seat=self.seat(candidate))

    def offer(self, name):
        seat = self.seat(name)
        seen = self.table.seen_by(seat)
        return way_on(seen.game, seen.view, seen.room, self.table.absence(seat), seat)

    @property
    def host(self):
        return self.table.room.names[self.table.room.host]

    @property
    def bots(self):
        return self.names(self.table.room.stand_ins)


@pytest.fixture
def party(tmp_path):
    with closing(open_store(str(tmp_path / "facedown.db"), serving=True)) as store:
        yield Party(store)


def played(test):
    return wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


@played
async def test_two_of_five_choose_a_host_once_the_others_are_long_away(party):
    await party.gather()
    await party.wait(HOUR)  # of watching, which counts as being there
    party.go("Ann", "Di", "Ed")
    await party.wait(GRACE - 1)
    await party.vote("Bo", "Cy", candidate="Bo")
    assert party.host == "Ann"
    await party.wait(1)
    await party.vote("Cy", candidate="Bo")
    assert party.host == "Bo"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@played
async def test_the_way_on_appears_by_itself_and_takes_one_tap_each(party, game):
    await party.gather(game=game)
    party.go("Ann", "Di", "Ed")
    drawn = party.pages["Bo"].redrawn
    await party.wait(GRACE - 1)
    assert (party.offer("Bo"), party.pages["Bo"].redrawn) == (None, drawn)
    with pytest.raises(Refused, match="nobody to go on without"):
        await party.move("Bo", "carry_on")
    await party.wait(1)
    await party.wait(1)
    assert (party.offer("Bo").lacking, party.pages["Bo"].redrawn) == (1, drawn + 1)
    await party.move("Cy", "carry_on")
    await party.move("Cy", "carry_on")
    assert (party.host, party.bots, party.offer("Cy").agreed) == ("Ann", [], True)
    await party.move("Bo", "carry_on")
    assert (party.host, party.bots) == ("Cy", ["Ann", "Di", "Ed"])
    assert party.offer("Bo") is party.offer("Cy") is None


@played
async def test_only_a_host_who_is_here_goes_on_without_a_player_and_only_an_awaited_one(party):
    await party.gather(FIVE[:3])
    while offers := [o for o in party.table.seen_by(party.seat("Cy")).game_offers if o.due]:
        await party.move("Cy", **offers[0].move.model_dump())
    party.go("Cy")
    await party.wait(GRACE)
    assert party.offer("Ann") is None
    await party.move("Ann", "call_resist", players=[party.seat("Cy")])
    assert party.offer("Bo") is None
    await party.move("Ann", "carry_on")
    assert (party.host, party.bots) == ("Ann", ["Cy"])


@played
async def test_in_a_game_with_no_bots_those_who_hold_it_up_leave(party):
    await party.gather(FIVE[:2], replace(GAMES["stack"], improv=None))
    party.go("Ann")
    await party.wait(GRACE)
    await party.move("Bo", "carry_on")
    assert (party.host, party.names(party.table.room.seats)) == ("Bo", ["Bo"])


@played
async def test_most_of_all_the_voters_need_no_grace(party):
    await party.gather()
    party.go(*FIVE)
    await party.vote("Bo", "Cy", "Di", candidate="Ed")
    assert party.host == "Ed"


@played
async def test_someone_left_alone_on_the_first_evening_asks_and_soon_goes_on(party):
    await party.gather()
    party.go("Ann", "Cy", "Di", "Ed")
    await party.wait(GRACE)
    await party.move("Bo", "carry_on")
    await party.wait(LONE_WAIT - 1)
    await party.move("Bo", "carry_on")
    assert party.host == "Ann"
    await party.wait(1)
    await party.move("Bo", "carry_on")
    assert (party.host, party.bots) == ("Bo", ["Ann", "Cy", "Di", "Ed"])


@played
async def test_someone_who_has_asked_for_alerts_is_not_taken_to_have_gone_for_good(party):
    await party.gather()
    await party.table.note(lambda draft: draft.emit(AlertsSet(seat=party.seat("Ann"), state="on")))
    party.go("Ann", "Cy", "Di", "Ed")
    await party.wait(GRACE)
    assert party.offer("Bo").wait == SLOW_GRACE


@pytest.mark.parametrize("asleep", [8 * HOUR, 7 * DAY], ids=["a night", "a week"])
@played
async def test_an_early_riser_seizes_nothing_until_the_others_have_had_two_days(party, asleep):
    await party.gather()
    await party.wait(asleep)
    await party.restart()
    party.come("Bo")
    for _ in range(12):  # so that the table looks busy
        await party.move("Bo", "say", text="Anyone?")
    for seconds in (HOUR, SLOW_GRACE - 1):
        await party.wait(seconds)
        await party.vote("Bo", candidate="Bo")
        assert party.host == "Ann"
    await party.restart()
    await party.wait(RECONNECTING)
    await party.vote("Bo", candidate="Bo")
    assert party.host == "Bo"


@played
async def test_a_night_away_is_not_long_at_a_table_that_is_played_over_days(party):
    await party.gather()
    party.go("Ann", "Di", "Ed")
    await party.wait(12 * HOUR)
    await party.vote("Bo", "Cy", candidate="Bo")
    assert (party.host, party.offer("Bo")) == ("Ann", None)
    await party.wait(SLOW_GRACE)
    await party.move("Cy", "carry_on")
    assert party.host == "Bo"


@played
async def test_after_a_restart_everyone_has_time_to_reconnect(party):
    await party.gather()
    await party.wait(HOUR)
    await party.restart()
    party.come("Bo", "Cy")
    await party.wait(RECONNECTING - 1)
    assert party.offer("Bo") is None
    await party.wait(1)
    assert party.names(party.offer("Bo").without) == ["Ann", "Di", "Ed"]


@played
async def test_someone_at_another_process_is_here_and_their_grace_begins_when_they_go(party):
    await party.gather()
    audience = party.table.audience
    party.go("Ann")
    audience.elsewhere = frozenset([party.seat("Ann")])
    audience.count_heads()
    await party.wait(HOUR)
    audience.elsewhere = frozenset()
    audience.count_heads()
    await party.wait(GRACE - 1)
    assert party.offer("Bo") is None
    await party.wait(1)
    assert party.names(party.offer("Bo").without) == ["Ann"]


@pytest.mark.parametrize("by", ["a page", "a move"])
@played
async def test_votes_end_for_good_when_the_host_returns(party, by):
    await party.gather()
    party.go("Ann")
    await party.vote("Bo", "Cy", candidate="Bo")
    if by == "a move":
        await party.move("Ann", "say", text="Back!")
    else:
        party.come("Ann")
        party.go("Ann")
        await party.quiet()
    await party.restart()
    await party.vote("Di", candidate="Bo")
    assert (party.host, party.names(party.table.room.votes)) == ("Ann", ["Di"])


@pytest.mark.parametrize("pauser", ["Ann", "Bo", "Di"])
@played
async def test_a_pause_shows_nobody_to_be_here(party, pauser):
    await party.gather()
    party.go("Ann", "Di", "Ed")
    await party.wait(GRACE)
    await party.move("Bo", "carry_on")
    before, version = party.offer("Cy"), party.table.version
    await party.move(pauser, "pause")
    assert party.offer("Cy") is None
    await party.move(pauser, "resume")
    assert (party.offer("Cy"), party.table.version) == (before, version + 2)


@pytest.mark.parametrize(
    ("closed", "roles"),
    [
        ((), {"Bo": "mc", "Cy": "adventurer", "Ann": "force"}),
        (("Cy",), {"Bo": "mc", "Ann": "adventurer", "Cy": "force"}),
        (("Bo",), {"Cy": "mc", "Ann": "adventurer", "Bo": "force"}),
        (("Ann", "Bo", "Cy"), {"Bo": "mc", "Cy": "adventurer", "Ann": "force"}),
    ],
)
@played
async def test_the_long_away_get_roles_last_unless_play_goes_on_without_pages(party, closed, roles):
    await party.gather(FIVE[:3], GAMES["adventure"])
    await party.move("Ann", "end")
    party.go(*closed)
    await party.wait(GRACE)
    await party.move("Ann", "play_again", game="adventure")
    assert {name: party.table.seen_by(party.seat(name)).view.role for name in roles} == roles
