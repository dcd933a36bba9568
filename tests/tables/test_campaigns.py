"""Chapters: what the next one keeps, taking its start back, names, and catching up."""

import asyncio
from contextlib import closing
from functools import wraps

import pytest

from facedown import packs
from facedown.engine.errors import Refused
from facedown.engine.words import plainly
from facedown.games import GAMES
from facedown.storage import open_store
from facedown.tables.library import Library
from facedown.tables.lobby import Lobby, load_history
from facedown.tables.log import saved
from facedown.tables.log.history import History
from facedown.tables.moves import Say
from facedown.tables.story.reader import Reader, read_board

LIBRARY = Library(games=GAMES, packs=packs.built_in())
MARA = {
    "stack": ("describe", {"name": "Mara", "occupation": "smuggler"}),
    "destiny": ("create", {"name": "Mara", "strong": "social", "weak": "mental", "age": 40}),
}


class Party:
    """Ann hosts and narrates, for Bo and Cy."""

    def __init__(self, store):
        self.store, self.now = store, 1_800_000_000.0

    async def gather(self, game="stack", role=None, guests=("Bo", "Cy")):
        lobby = Lobby(self.store, LIBRARY, clock=lambda: self.now)
        self.table, seat, token = await lobby.open(GAMES[game], GAMES[game].options(), "Ann", role)
        self.seats, self.tokens = {"Ann": seat}, {"Ann": token}
        for name in guests:
            await self.sit(name)

    async def sit(self, name):
        self.seats[name], self.tokens[name] = await self.table.sit(name, None)

    async def reload(self):
        self.table = await Lobby(self.store, LIBRARY, clock=lambda: self.now).find(self.table.code)

    async def history(self):
        return await load_history(self.store, self.table.code, GAMES)

    async def move(self, who, type, /, **fields):
        await self.table.move(self.tokens[who], {"type": type, **fields})
        return self.table.version

    async def refusal(self, who, type, /, **fields):
        with pytest.raises(Refused) as refused:
            await self.move(who, type, **fields)
        return refused.value.code

    async def take(self, name, type):
        offer = next(offer for offer in self.seen(name).offers if offer.move.type == type)
        await self.table.move(self.tokens[name], offer.move)

    async def again(self, game=None, **fields):
        await self.move("Ann", "end")
        return await self.move("Cy", "play_again", game=game or self.seen().game.id, **fields)

    async def contest(self, name, text):
        await self.move("Ann", "call_action", player=self.seats[name], stat="charm", text=text)
        await self.take(name, "act")
        if self.seen().view.contests:
            await self.take(name, "settle")

    async def pins(self, name):
        board = read_board((await self.history()).chapter, Reader(seat=self.seats[name]))
        return {pin.name: pin for pin in board}

    def seen(self, name=None):
        return self.table.seen_by(self.seats.get(name))

    def views(self):
        return [(self.seen(name).view, self.table.room.pack) for name in self.seats]

    def roles(self):
        return {self.table.room.names[seat]: role for seat, role in self.seen().view.roles.items()}

    def entry(self, id=None):
        return self.table.story(Reader()).entry(self.table.version if id is None else id)

    def told(self, id=None):
        return " ".join(plainly(told.words, self.table.room.names) for told in self.entry(id).told)

    def recap(self, name):
        return self.table.recap(Reader(seat=self.seats[name]))


@pytest.fixture
def party(tmp_path):
    with closing(open_store(str(tmp_path / "facedown.sqlite"), serving=True)) as store:
        yield Party(store)


def played(test):
    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


@pytest.mark.parametrize("game", GAMES)
@played
async def test_the_next_chapter_keeps_roles_pack_and_board_and_its_secrets(party, game):
    await party.gather(game)
    await party.move("Bo", "pin", kind="thread", name="Who paid?")
    await party.move("Ann", "pin", kind="person", name="The mole", secret=True)
    roles, pack = party.roles(), party.table.room.pack
    await party.again(keep=True)
    assert (party.roles(), party.table.room.pack) == (roles, pack)
    assert list(await party.pins("Ann")) == ["Who paid?", "The mole"]
    assert list(await party.pins("Bo")) == ["Who paid?"]
    await party.again()
    assert party.roles() != roles
    assert await party.pins("Bo") == {}


@played
async def test_a_stack_character_comes_back_with_two_new_cards_and_no_stat(party):
    await party.gather()
    await party.move("Bo", "describe", **MARA["stack"][1])
    await party.move("Ann", "set_premise", title="Dust", genre="western", objective="Get out")
    await party.take("Bo", "place")
    await party.again(keep=True)
    view = party.seen("Bo").view
    assert (view.sheet.character.name, view.sheet.character.occupation) == ("Mara", "smuggler")
    assert (len(view.hand), any(view.sheet.stats.values())) == (2, False)
    assert (view.premise.title, view.premise.genre, view.premise.objective) == ("", "western", "")
    assert "Cy sets" not in party.told()
    assert [plainly(chapter.title) for chapter in party.table.contents()] == ["Dust", "western"]


@played
async def test_a_destiny_character_comes_back_mended_with_a_full_hand(party):
    await party.gather("destiny")
    await party.move("Bo", "create", **MARA["destiny"][1])
    before = party.seen("Bo").view.players[party.seats["Bo"]]
    await party.move("Ann", "damage", player=party.seats["Bo"], suit="social")
    await party.again(keep=True)
    assert party.seen().view.players == {party.seats["Bo"]: before}
    assert len(party.seen("Bo").view.hand) == before.cards


@played
async def test_in_another_game_the_narrator_and_board_stay_but_no_character(party):
    await party.gather()
    await party.move("Bo", "describe", name="Mara")
    await party.move("Bo", "pin", kind="place", name="The docks")
    await party.again("adventure", keep=True)
    assert party.roles() == {"Ann": "mc", "Bo": "adventurer", "Cy": "force"}
    assert (list(await party.pins("Cy")), party.seen().characters) == (["The docks"], {})


@played
async def test_nobody_loses_a_character_or_narrates_on_arrival_when_the_narrator_has_left(party):
    await party.gather()
    await party.move("Ann", "end")
    await party.move("Ann", "leave")
    await party.sit("Di")
    await party.move("Di", "play_again", game="stack", keep=True)
    assert party.roles() == dict.fromkeys(("Bo", "Cy", "Di"), "player")
    assert [role.id for role in party.seen("Di").vacancies] == ["gm"]


@pytest.mark.parametrize(("game", "keep"), [("stack", True), ("adventure", False)])
@played
async def test_undo_and_redo_cross_a_chapter_both_ways_with_the_same_cards(party, game, keep):
    await party.gather()
    await party.move("Bo", "pin", kind="thing", name="A key")
    playing = party.views()
    await party.move("Ann", "end")
    over = party.views()
    start = await party.move("Cy", "play_again", game=game, keep=keep)
    begun = party.views()
    assert await party.refusal("Cy", "undo") == "not_narrator"
    for move, views in [("undo", over), ("undo", playing), ("redo", over), ("redo", begun)]:
        await party.move("Ann", move)
        await party.reload()
        assert party.views() == views
        assert party.entry(start).undone is (views is not begun)
        assert len(party.table.contents()) == 1 + (views is begun)
        assert bool(await party.pins("Bo")) is (keep or views is not begun)
    await party.move("Ann", "undo")
    loaded = History(GAMES)
    loaded.read(saved.load(saved.save(await party.history()), GAMES).rows)
    assert loaded.chapter.game.view(loaded.chapter.state, party.seats["Bo"]) == over[1][0]


@played
async def test_the_narrator_whose_job_it_took_may_undo_a_new_game_and_nothing_after_it(party):
    await party.gather()
    await party.move("Ann", "make_host", seat=party.seats["Cy"])
    start = await party.again()
    await party.take("Cy", "place")
    assert await party.refusal("Ann", "undo") == "not_narrator"
    await party.move("Bo", "undo")
    assert party.seen("Ann").undoable == start
    await party.move("Ann", "undo")
    assert party.roles()["Ann"] == "gm"


@played
async def test_a_redone_chapter_needs_the_same_people_and_revives_nothing_removed(party):
    await party.gather()
    await party.move("Bo", "describe", name="Mara")
    await party.move("Bo", "pin", kind="thing", name="A key")
    start = await party.again(keep=True)
    await party.move("Ann", "undo")
    await party.move("Bo", "unpin", pin=(await party.pins("Bo"))["A key"].pin)
    assert await party.refusal("Cy", "remove_line", entry=start) == "not_narrator"
    await party.move("Ann", "remove_line", entry=start)
    await party.sit("Di")
    assert await party.refusal("Ann", "redo") == "nothing_to_redo"
    await party.move("Di", "leave")
    await party.move("Ann", "redo")
    assert await party.pins("Bo") == {}
    assert party.seen("Bo").view.sheet.character.name == ""


@pytest.mark.parametrize("game", GAMES)
@played
async def test_the_host_ends_a_game_that_a_bot_narrates_and_the_bot_stays_on(party, game):
    await party.gather(game, GAMES[game].roles[1].id, guests=())
    assert await party.refusal("Ann", "end") == "wrong_role"
    await party.move("Ann", "add_stand_in", role=GAMES[game].narrator.id)
    await party.sit("Bo")
    assert await party.refusal("Bo", "end") == "wrong_role"
    await party.take("Ann", "end")
    roles = party.roles()
    await party.move("Ann", "play_again", game=game, keep=True)
    assert party.roles() == roles
    [bot] = party.table.room.stand_ins
    await party.table.move_bot(bot, party.table.version, Say(text="Once more."))
    opening = party.table.version
    await party.move("Ann", "undo")
    assert (party.seen().view.status, party.entry(opening).undone) == ("over", True)


@played
async def test_an_entry_keeps_the_name_of_the_character_of_its_day(party):
    await party.gather()
    await party.move("Bo", "describe", name="Mara")
    assert party.told() == "Bo’s character: Mara."
    await party.take("Bo", "place")
    placed, line = party.table.version, await party.move("Bo", "say", text="Hello.")
    aside = await party.move("Bo", "say", text="Back in five.", aside=True)
    await party.again()
    await party.move("Bo", "end")
    await party.move("Bo", "play_again", game="stack")
    await party.take("Bo", "place")
    assert party.told().startswith("Bo lays down")
    await party.move("Bo", "describe", name="Quill")
    await party.move("Bo", "rename", name="Bob")
    await party.move("Bo", "propose")
    assert party.told() == "Quill (Bob) wants to try something."
    assert party.told(placed).startswith("Mara (Bob) lays down")
    assert (party.entry(line).character, party.entry(aside).character) == ("Mara", "")


@pytest.mark.parametrize("game", MARA)
@played
async def test_a_name_that_is_removed_goes_from_every_entry(party, game):
    await party.gather(game)
    named = await party.move("Bo", MARA[game][0], **MARA[game][1])
    line = await party.move("Bo", "say", text="Hello.")
    await party.move("Ann", "undo")
    assert party.entry(line).character == ""
    await party.move("Ann", "redo")
    assert party.entry(line).character == "Mara"
    await party.again(keep=True)
    sequel = await party.move("Bo", "say", text="Hello again.")
    assert party.entry(sequel).character == "Mara"
    await party.move("Ann", "remove_line", entry=named)
    assert (party.entry(line).character, party.entry(sequel).character) == ("", "")
    assert party.table.story(Reader()).retold_since(party.table.version - 1)


@pytest.mark.parametrize(("game", "move"), [("stack", "set_premise"), ("destiny", "set_title")])
@played
async def test_a_retitling_says_who_did_it(party, game, move):
    await party.gather(game)
    await party.move("Ann", move, title="Dust")
    assert party.told() == "Ann calls the story “Dust”."


@played
async def test_previously_has_open_threads_and_last_outcomes_and_nothing_private(party):
    await party.gather()
    await party.take("Bo", "place")
    for name, more in {"Who paid?": {}, "Done": {}, "The mole": {"secret": True}}.items():
        await party.move("Ann", "pin", kind="thread", name=name, **more)
    await party.move("Ann", "change_pin", pin=(await party.pins("Bo"))["Done"].pin, settled=True)
    await party.move("Cy", "say", text="Idle chatter.")
    await party.contest("Bo", "The guard frowns.")
    await party.move("Ann", "say", text="Psst.", to=[party.seats["Bo"]])
    await party.move("Ann", "say", text="Pizza is here.", aside=True)
    await party.move("Ann", "say", text="The gate swings.")
    await party.move("Cy", "say", text="More chatter.")
    recap = party.recap("Cy")
    assert [pin.name for pin in recap.threads] == ["Who paid?"]
    assert [pin.name for pin in party.recap("Ann").threads] == ["Who paid?", "The mole"]
    [moment] = recap.moments
    assert [entry.text for entry in moment] == ["The guard frowns.", "", "The gate swings."]
    await party.again(keep=True)
    assert len(party.recap("Cy").moments) == len(recap.moments)
    await party.again()
    assert (party.recap("Cy").threads, party.recap("Cy").moments) == ([], [])


@played
async def test_previously_is_offered_to_the_late_and_the_returning_until_they_move(party):
    def behind():
        return {name for name, seat in party.seats.items() if party.table.has_missed_much(seat)}

    await party.gather()
    for _ in range(20):
        await party.move("Ann", "say", text="And then…")
    assert behind() == set()
    await party.sit("Di")
    assert behind() == {"Di"}
    party.now += 24 * 60 * 60
    await party.move("Di", "say", text="Hello.")
    await party.reload()
    assert behind() == {"Ann", "Bo", "Cy"}


@played
async def test_chapters_are_numbered_and_only_a_new_role_is_announced(party):
    await party.gather()
    assert (party.entry(0).chapter, plainly(party.table.contents()[0].title)) == (
        0,
        "A game of STACK",
    )
    await party.move("Ann", "end")
    await party.sit("Di")
    await party.move("Cy", "play_again", game="stack", keep=True)
    assert party.entry().chapter == 2
    assert [name for name in party.seats if f"{name} joins as" in party.told()] == ["Di"]
    start = await party.again()
    assert (party.entry().chapter, party.told().count("joins as")) == (3, 4)
    titles = [plainly(chapter.title) for chapter in party.table.contents()]
    assert titles == ["Chapter 1", "Chapter 2", "Chapter 3"]
    await party.move("Ann", "undo")
    assert party.entry(start).chapter == 0
