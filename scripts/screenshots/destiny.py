"""Destiny Cards at its most telling moment: a hand in which every card says what it would do."""

from scripts.screenshots.board import pin
from tests.browser.destiny_play import CARDS, answer, challenge, choose_suits, forecasts


def scene(new_phone):
    sam = new_phone().open_table("Destiny Cards", "Sam")
    ansel = new_phone().join(sam.code, "Brother Ansel")
    wren = new_phone().join(sam.code, "Wren")
    choose_suits(ansel, "Spiritual", "Physical")
    choose_suits(wren, "Physical", "Social")

    sam.tap("Title", "#hand")
    sam.page.get_by_label("What is this story called?").fill("The Drowned Abbey")
    sam.tap("Save", "#hand")
    wren.tap("Your character")
    wren.page.get_by_label("competency 1").fill("Burglar")
    wren.tap("Save", "#hand")

    pin(sam, "Person", "The porter")
    pin(sam, "Place", "The bell tower")
    pin(sam, "Clock", "High tide", ticks=2)

    challenge(sam, "Brother Ansel", "Easy social", "Talk your way past the porter.")
    let_in = "Yes" in answer(ansel)
    sam.say("The porter lets you in." if let_in else "The porter bolts the gate.")
    wren.say("The bell is ringing, and nobody is up there.")
    challenge(sam, "Wren", "Hard physical", "Climb the bell tower in the rain.")
    wren.tap("Make it easier")
    wren.tap("Burglar", "#hand")

    promised = forecasts(wren)
    best = next((place for place, words in enumerate(promised) if "Yes" in words), -1)
    wren.tap(wren.page.locator(CARDS).nth(best))
    return wren
