"""Destiny Cards as people play it: by looking at the page and tapping."""

import re

from playwright.sync_api import expect

CARDS = ".dc-hand .pick"


def choose_suits(phone, strong, weak):
    phone.tap(strong, "#hand")
    phone.tap(re.compile(f"{weak} weak suit"), "#hand")
    expect(phone.page.locator(CARDS)).to_have_count(8)


def challenge(storyteller, name, terms, text=""):
    """`terms` is a button of the grid, such as "Hard physical"."""
    storyteller.tap(storyteller.page.locator(".dc-whom .pick", has_text=name))
    if text:
        storyteller.page.get_by_label("What do they face?").fill(text)
    storyteller.tap(terms, ".dc-grid")


def hand(phone):
    cards = phone.page.locator(f"{CARDS} .card")
    return cards.evaluate_all("(cards) => cards.map((card) => card.ariaLabel)")


def forecasts(phone):
    """The words that show under the cards, once there is a challenge to answer."""
    phone.sees("Choose your fate", "#hand")
    return phone.page.locator(f"{CARDS} i").filter(visible=True).all_text_contents()


def play(phone, place):
    phone.tap(phone.page.locator(CARDS).nth(place))
    phone.tap("Play the", "#hand")


def bank_luck(phone):
    while "Bennie" in (promised := forecasts(phone)):
        play(phone, promised.index("Bennie"))


def answer(phone):
    """Bank any luck, then play a Yes if there is one. Returns what was promised under it."""
    bank_luck(phone)
    promised = forecasts(phone)
    place = next((place for place, words in enumerate(promised) if "Yes" in words), 0)
    play(phone, place)
    return promised[place]
