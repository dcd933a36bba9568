import re
from collections import Counter

import pytest

from facedown.engine.improv.journey import JourneyPack
from facedown.engine.improv.pack import StoryPack
from facedown.packs import BUILT_IN_FOLDER, built_in, read_folder

GENRES = ["capa-y-espada", "crime", "fantasy", "heist", "horror", "space", "western"]


def texts(value):
    if isinstance(value, str):
        return [value]
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, tuple) else ()
    return [text for part in parts for text in texts(part)]


def test_the_genres_and_a_journey_are_built_in_with_no_problem():
    packs, problems = read_folder(BUILT_IN_FOLDER)
    assert problems == []
    assert packs == built_in()
    kinds = {name: type(pack) for name, pack in packs.items()}
    assert kinds == {"journey": JourneyPack, **dict.fromkeys(GENRES, StoryPack)}


@pytest.mark.parametrize("genre", GENRES)
def test_a_genre_has_enough_of_everything(genre):
    pack = built_in()[genre]
    least = {"openings": 6, "names": 24, "occupations": 20, "appearances": 16, "competencies": 24}
    least |= {"beats": 60} if pack.beats else {"scenes": 60, "shapes": 3, "cast": 4, "pins": 8}
    assert [field for field, count in least.items() if len(getattr(pack, field)) < count] == []


@pytest.mark.parametrize("genre", GENRES)
def test_a_genre_calls_on_every_stat_suit_and_contest(genre):
    pack = built_in()[genre]
    for field, kinds in [("stat", 5), ("suit", 4), ("contest", 2)]:
        spread = Counter(getattr(scene, field) for scene in (*pack.beats, *pack.scenes))
        assert len(spread) == kinds
        assert min(spread.values()) >= 8, spread


@pytest.mark.parametrize("genre", GENRES)
def test_every_scene_says_whom_it_is_aimed_at(genre):
    pack = built_in()[genre]
    scenes = [*pack.beats, *pack.scenes]
    for opening in pack.openings:
        scenes += [*opening.scenes, opening.finale, opening.clock and opening.clock.finale]
    assert [scene.situation for scene in scenes if scene and "{who}" not in scene.situation] == []


def test_the_journey_has_forty_of_everything():
    pack = built_in()["journey"]
    assert min(map(len, [pack.destinations, pack.spare("action"), pack.spare("resistance")])) >= 40
    assert len(pack.shapes) >= 3


@pytest.mark.parametrize("name", [*GENRES, "journey"])
def test_names_are_short_enough_for_a_phone(name):
    assert max(map(len, built_in()[name].names)) <= 20


@pytest.mark.parametrize("name", [*GENRES, "journey"])
def test_no_entry_or_sentence_is_there_twice(name):
    fields = built_in()[name].model_dump()
    for rows in (rows for rows in fields.values() if isinstance(rows, tuple)):
        firsts = [max(texts(row), key=len).casefold() for row in rows]
        assert len(set(firsts)) == len(rows)
    sentences = Counter(text for text in texts(fields) if re.search(r"[.!?”]$", text))
    assert [text for text, count in sentences.items() if count > 1] == []
