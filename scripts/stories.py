"""Measures how well a pack's stories hang together, over many seeded ones.

.venv/bin/python -m scripts.stories crime [GAME]... [--stories 200] [--length usual]
"""

import argparse
import random
import re
from collections import Counter
from itertools import combinations, islice
from statistics import mean

from facedown.bots.simulation import Simulation
from facedown.bots.transcript import board_of
from facedown.cli.simulate import packs_named
from facedown.engine.improv.packs.fields import BLANK
from facedown.games import GAMES

LATER = 5
"""How many entries on a pin must be named again, to have come back."""
PAIRS = 20_000


def play(game, pack, seed, length="usual"):
    options = game.read_options(game.improv.solo_rules(length))
    simulation = Simulation(game, options, pack, random.Random(seed), length=length)
    simulation.run()
    return simulation


def scenes_of(pack):
    """Each by its longest run of words with no blank, which any telling of it has."""
    scenes = [*pack.scenes, *pack.beats, *(shape.finale for shape in pack.shapes)]
    for opening in pack.openings:
        scenes += [*opening.scenes, opening.finale, opening.clock and opening.clock.finale]
    return {max(BLANK.split(s.situation)[::3], key=len).strip() for s in scenes if s}


def measure(game, pack, stories=200, length="usual"):
    signatures, tally, played = scenes_of(pack), Counter(), []
    for seed in range(stories):
        simulation = play(game, pack, seed, length)
        texts = [entry.said.casefold() for entry in simulation.entries]
        said = [text for text in texts if text]
        pins = [(pin.key, pin.name.casefold()) for pin in board_of(simulation)]
        named = [[at for at, text in enumerate(texts) if name in text] for _, name in pins]
        made = [name for _, name in pins if name not in said[0]]
        sentences = [s for text in said for s in re.split(r"(?<=[.!?”])\s+", text) if len(s) > 25]
        whole = "\n".join(entry.said for entry in simulation.entries)
        played.append({signature for signature in signatures if signature in whole})
        clock = next((pin for pin in simulation.board.values() if pin.key == "clock"), None)
        tally.update(
            {
                "three pins come back": sum(at[-1] - at[0] >= LATER for at in named if at) >= 3,
                "ending names one from play": any(n in t for n in made for t in said[-1:]),
                "a line is repeated": len({*said}) < len(said)
                or len({*sentences}) < len(sentences),
                "triumph": simulation.state.cast.achieved,
                "the foe's clock fills": bool(clock and clock.ticks == clock.size),
            }
        )
    pairs = islice(combinations(played, 2), PAIRS)
    figures = {label: count / stories for label, count in tally.items()}
    figures["scenes shared"] = mean(2 * len(a & b) / (len(a) + len(b)) for a, b in pairs)
    figures["scenes a story"] = mean(map(len, played))
    uses = Counter(dict.fromkeys(signatures, 0))
    uses.update(scene for scenes in played for scene in scenes)
    return figures, uses


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pack", help="an id or a path")
    parser.add_argument("games", nargs="*", default=["stack", "destiny"])
    parser.add_argument("--stories", type=int, default=200)
    parser.add_argument("--length", default="usual")
    asked = parser.parse_args()
    for game in map(GAMES.__getitem__, asked.games):
        (pack,) = packs_named(game, asked.pack).values()
        figures, uses = measure(game, pack, asked.stories, asked.length)
        print(game.title)
        for label, figure in figures.items():
            print(f"  {label:28} {figure:.2f}")
        for scene, count in uses.most_common():
            if not 0 < count < asked.stories * 0.33:
                print(f"  in {count:3} stories: {scene[:70]}")


if __name__ == "__main__":
    main()
