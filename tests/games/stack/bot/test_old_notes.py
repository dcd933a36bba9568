"""A story that the first release began goes on from its notes, though its pack has changed."""

from facedown.packs import built_in
from tests.games.stack.bot.test_stand_ins import Evening
from tests.games.stack.table import Table

FINALE = {
    **{"situation": "{who} faces {foe}.", "success": "It is won.", "failure": "It is lost."},
    **{"stat": "charm", "contest": "action", "suit": "social", "difficulty": "hard"},
}
PLOT = {
    **{"title": "Funny Money", "text": "Notes wink.", "objective": "Seize the plates."},
    **{"foe": "the Duchess", "place": "the Printworks", "finale": FINALE},
    **{"triumph": "The old triumph.", "defeat": "The old defeat."},
}
TRIAL = {
    **{"contest": 1, "seat": "ann", "final": False, "own": False, "won": None},
    **{"success": "{who} foils {foe}.", "failure": "{who} does not."},
}


def test_the_open_contest_is_told_and_the_old_plot_ends_the_story():
    evening = Evening(Table(ann="KH KS"))
    evening.pack = built_in()["crime"]
    evening.table.act("ann", "strength", "2C")
    evening.notes["gm"] = {"plot": PLOT, "act": 2, "beats": 13, "won": 7, "trial": TRIAL}
    evening.notes["gm"] |= {"hints": [], "newcomers": [], "ending": None}
    evening.play_out()
    assert evening.said[0] == "Ann foils the Duchess."
    assert evening.said[-1].startswith("The old ")
