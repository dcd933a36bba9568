import re
from collections import Counter
from statistics import fmean

import pytest

from facedown.engine.improv.packs.journey import JourneyPack
from facedown.engine.improv.packs.pack import StoryPack
from facedown.games import GAMES
from facedown.packs import BUILT_IN_FOLDER, built_in, read_folder
from facedown.tables.library import Library

GENRES = ["capa-y-espada", "crime", "fantasy", "heist", "horror", "space", "western"]
JOURNEYS = ["dando-un-rodeo", "journey"]


def texts(value):
    if isinstance(value, str):
        return [value]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ()
    return [text for part in parts for text in texts(part)]


def test_the_genres_and_journeys_are_built_in_with_no_problem():
    packs, problems = read_folder(BUILT_IN_FOLDER)
    assert problems == []
    assert packs == built_in()
    kinds = {name: type(pack) for name, pack in packs.items()}
    assert kinds == dict.fromkeys(JOURNEYS, JourneyPack) | dict.fromkeys(GENRES, StoryPack)


@pytest.mark.parametrize("genre", GENRES)
def test_a_genre_has_enough_of_everything(genre):
    pack = built_in()[genre]
    least = {"openings": 7, "rests": 6, "shapes": 3, "scenes": 100, "ways": 9, "pins": 8, "cast": 5}
    least |= {"names": 24, "occupations": 20, "appearances": 16, "competencies": 24}
    assert [field for field, count in least.items() if len(getattr(pack, field)) < count] == []
    assert min(len(twists) for _, twists in pack.twists) >= 4


def scenes_of(genre, act):
    """Those that can come up in this act, in any shape of story."""
    pack = built_in()[genre]
    places = [(act, shape.id, shape.acts[act - 1].setting) for shape in pack.shapes]
    return [scene for scene in pack.scenes if any(scene.belongs(*place) for place in places)]


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize("act", [1, 2, 3])
def test_every_act_calls_on_every_stat_suit_and_contest(genre, act):
    scenes = scenes_of(genre, act)
    assert len(scenes) >= 20
    for field, kinds, least in [("stat", 5, 3), ("suit", 4, 3), ("contest", 2, 8)]:
        spread = Counter(getattr(scene, field) for scene in scenes)
        assert len(spread) == kinds
        assert min(spread.values()) >= least, spread


@pytest.mark.parametrize("genre", GENRES)
def test_the_last_act_is_harder_than_the_first(genre):
    first, last = (
        fmean(scene.difficulty == "hard" for scene in scenes_of(genre, act)) for act in (1, 3)
    )
    assert last > first


@pytest.mark.parametrize("genre", GENRES)
def test_every_scene_says_whom_it_is_aimed_at(genre):
    pack = built_in()[genre]
    scenes = [*pack.scenes, *(shape.finale for shape in pack.shapes)]
    for opening in pack.openings:
        scenes += [*opening.scenes, opening.finale, opening.clock and opening.clock.finale]
    assert [scene.situation for scene in scenes if scene and "{who}" not in scene.situation] == []


@pytest.mark.parametrize("name", JOURNEYS)
def test_a_journey_has_forty_of_everything(name):
    pack = built_in()[name]
    assert min(map(len, [pack.destinations, pack.spare("action"), pack.spare("resistance")])) >= 40
    assert len({*pack.failures, *(foil for force in pack.companions for foil in force.foils)}) >= 40
    assert {act for scene in pack.spare("action") for act in scene.act} == {1, 2, 3}
    assert len(pack.shapes) >= 3


@pytest.mark.parametrize("name", [*GENRES, *JOURNEYS])
def test_names_are_short_enough_for_a_phone(name):
    assert max(map(len, built_in()[name].names)) <= 20


@pytest.mark.parametrize("name", [*GENRES, *JOURNEYS])
def test_no_entry_or_sentence_is_there_twice(name):
    fields = built_in()[name].model_dump()
    for rows in (rows for rows in fields.values() if isinstance(rows, tuple)):
        firsts = [max(texts(row), key=len).casefold() for row in rows]
        assert len(set(firsts)) == len(rows)
    sentences = Counter(text for text in texts(fields) if re.search(r"[.!?”]$", text))
    assert [text for text, count in sentences.items() if count > 1] == []


@pytest.mark.parametrize("language", ["en", "es"])
def test_a_table_whose_pack_has_gone_gets_one_in_its_language(language):
    library = Library(games=GAMES, packs=built_in())
    assert {library.pack(game, "gone", language).language for game in GAMES.values()} == {language}
