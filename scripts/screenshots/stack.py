"""STACK at its most telling: a friend is about to lose, and one of your stats would save them."""

from scripts.screenshots.board import pin
from tests.browser.stack_play import Party

ATTEMPTS = {
    "Agility": "I jump from my horse to the caboose.",
    "Keenness": "I look for the car with too many guards.",
}
DANGERS = (
    "A rifle cracks from the ridge.",
    "The mail car lurches, and the door flies open.",
    "Low bridge ahead!",
    "The posse has caught up, and it has brought rope.",
)


def scene(new_phone):
    """The cards are real, so this starts afresh until they make a good picture."""
    for _ in range(20):
        party = Party(new_phone, "Doc", "Marisol", "The Kid")
        if phone := _play(party):
            return phone
        for phone in party.phones:
            phone.page.close()
    raise RuntimeError("Twenty games went by with no rescue to photograph.")


def _play(party):
    gm, doc, marisol = party.gm, party.players["Doc"], party.players["Marisol"]
    gm.tap("Title, turn order")
    gm.page.get_by_label("Title").fill("Last Train West")
    party.tap(gm, "Set the story")
    party.place()
    gm.say("Dusk. The train slows for the grade, with a year’s wages in the safe.")
    for stat, attempt in ATTEMPTS.items():
        marisol.say(attempt)
        party.call_action("Marisol", stat)
        party.tap(marisol, "Act with")
        if party.behind():
            party.tap(marisol, "Take the loss")
    for danger in DANGERS:
        stat = party.weakest("Doc")
        party.call_resist("Doc", danger)
        party.tap(doc, f"Resist with {stat}")
        if party.behind():
            if not marisol.control("Save Doc with").count():
                return None
            _fill_the_board(gm)
            doc.say("I’ve had worse from my barber.")
            marisol.say("Hold on! Who’ll open the safe?")
            return marisol
    return None


def _fill_the_board(gm):
    pin(gm, "Thread", "Who tipped off the posse?")
    pin(gm, "Place", "Perdition Gorge", "One bridge, and it is for sale.")
    pin(gm, "Person", "Marshal Crane", "Has never lost a prisoner, or a hat.")
    pin(gm, "Thing", "The safe", "In the mail car. It hums.")
    pin(gm, "Clock", "The state line", ticks=3)
