"""A bot's stories hang together. `scripts/stories.py` measures the same over 200."""

import pytest

from facedown.engine.improv.packs.journey import JourneyPack
from facedown.engine.improv.packs.pack import StoryPack
from facedown.engine.improv.packs.storylet import named_by
from facedown.games import GAMES
from facedown.packs import built_in
from scripts.stories import measure, play, scenes_of

GENRES = [id for id, pack in built_in().items() if isinstance(pack, StoryPack) and pack.scenes]
JOURNEYS = [id for id, pack in built_in().items() if isinstance(pack, JourneyPack) and pack.scenes]


@pytest.mark.parametrize("genre", GENRES)
@pytest.mark.parametrize(
    ("game", "stories"),
    [
        ("stack", 12),
        pytest.param("stack", 200, marks=pytest.mark.slow),
        pytest.param("destiny", 200, marks=pytest.mark.slow),
    ],
)
def test_pins_come_back_no_line_repeats_and_two_stories_differ(genre, game, stories):
    figures, _ = measure(GAMES[game], built_in()[genre], stories)
    assert figures["three pins come back"] >= 0.9
    assert figures["ending names one from play"] >= 0.9
    assert figures["a line is repeated"] == 0
    assert figures["scenes shared"] < (0.2 if stories == 200 else 0.25)


@pytest.mark.parametrize(("length", "scenes"), [("short", 10), ("usual", 16), ("long", 31)])
def test_a_story_is_as_long_as_was_asked_and_leaves_no_thread_or_blank(length, scenes):
    story = play(GAMES["stack"], built_in()["crime"], 2, length)
    assert story.state.calls == scenes
    assert all(pin.settled for pin in story.board.values() if pin.kind in ("thread", "clock"))
    assert not any("{" in entry.said for entry in story.entries)


def test_a_second_omen_says_that_the_last_test_has_changed():
    stories = (play(GAMES["destiny"], built_in()["horror"], seed) for seed in range(30))
    omens = ([e.said for e in story.entries if "The last test" in e.said] for story in stories)
    first, second = next(told for told in omens if told[1:])
    assert ("changes" in first, "changes" in second) == (False, True)


@pytest.mark.parametrize("journey", JOURNEYS)
@pytest.mark.parametrize(
    ("length", "stories"),
    [
        ("long", 6),
        *(pytest.param(each, 200, marks=pytest.mark.slow) for each in ("short", "usual", "long")),
    ],
)
def test_a_journey_hangs_together_at_every_length(journey, length, stories):
    figures, _ = measure(GAMES["adventure"], built_in()[journey], stories, length)
    assert figures["three pins come back"] >= 0.9
    assert figures["ending names one from play"] >= 0.9
    assert figures["a line is repeated"] == 0
    assert length != "usual" or figures["scenes shared"] < 0.2


def test_a_foe_who_is_to_be_pitied_is_given_no_cruel_scene():
    pack = built_in()["western"]
    pitied = pack.model_copy(update={"openings": tuple(o for o in pack.openings if o.sympathetic)})
    cruel = [scene for scene in pack.scenes if "sympathetic" in scene.unless]
    signs = scenes_of(pack.model_copy(update={"scenes": cruel, "openings": (), "shapes": ()}))
    for openings, expected in [(pitied, False), (pack, True)]:
        told = (e.said for seed in range(5) for e in play(GAMES["stack"], openings, seed).entries)
        assert any(sign in text for text in told for sign in signs) == expected


@pytest.mark.parametrize("genre", GENRES)
def test_a_debt_is_not_settled_by_the_scene_that_follows_it(genre):
    pack = built_in()[genre]
    for way in pack.ways:
        for scene in (scene for scene in pack.scenes if way.id in scene.needs):
            lost = named_by(scene.if_won, "lose")
            assert set(named_by(way.then, "gain")).isdisjoint(lost), scene.situation
