"""One seeded game of each kind, written out so that a change to the rules shows as a diff.

After a change that is meant, run `python -m tests.support.playthrough` and read the diff.
"""

from pathlib import Path

from facedown.engine import referee
from facedown.engine.words import plainly
from facedown.games import GAMES
from tests.support.driver import NAMES, Driver, audit

FOLDER = Path(__file__).parents[1] / "games" / "playthroughs"
_NAMES = {seat: seat.title() for seat in NAMES}


def playthrough(game):
    options = game.read_options(audit(game).OPTIONS[-1])
    driver = Driver(game, game.start(options), seed=1, unrest=0.03).run(moves=120)
    lines = [f"{game.title}, played at random with {options}", ""]
    for played in driver.history:
        lines += _move(game, played)
    events = [event for played in driver.history for event in played.events]
    for credit in game.credits(events):
        lines += ["", plainly(credit.heading, _NAMES)]
        lines += [f"    {plainly(line, _NAMES)}" for line in credit.lines]
    return "\n".join(lines) + "\n"


def _move(game, played):
    fields = played.move.model_dump(mode="json", exclude={"type", "prompt"}, exclude_defaults=True)
    details = "".join(f" {name}={value}" for name, value in fields.items())
    yield f"{played.seat}: {played.move.type}{details}"
    if played.drawn:
        yield f"    [draws {' '.join(played.drawn)}]"
    for event in played.events:
        if told := referee.tell(game, event):
            yield f"    {plainly(told.words, _NAMES)}"
    before, after = (game.view(state, None).waiting_on for state in (played.before, played.after))
    if after and set(after) != set(before):
        yield f"    [waiting on {', '.join(sorted(after))}]"


if __name__ == "__main__":
    for each in GAMES.values():
        (FOLDER / f"{each.id}.txt").write_text(playthrough(each), encoding="utf-8", newline="\n")
