"""A game of STACK played by taps, with a phone for each person and whatever cards come."""

import re

STATS = ("Strength", "Toughness", "Agility", "Charm", "Keenness")


class Party:
    def __init__(self, new_phone, *names, gm=None):
        self.gm = gm or new_phone().open_table("STACK", "Gwen")
        self.players = {name: new_phone().join(self.gm.code, name) for name in names}
        self.phones = [self.gm, *self.players.values()]

    def tap(self, phone, *controls):
        """Tap these in the phone's own panel, and let every phone catch up."""
        for control in controls:
            phone.tap(control, "#hand")
        version = phone.version
        for other in self.phones:
            if other is not phone:
                other.reach(version)

    def place(self):
        for phone, stat in zip(self.players.values(), STATS, strict=False):
            self.tap(phone, stat)

    def call_action(self, name, stat, against=None):
        self.gm.tap(re.compile(f"^{name}$"), "#hand")
        if against:
            self.gm.tap(against, "#hand [role=radiogroup]")
        self.tap(self.gm, stat)

    def call_resist(self, name, text=""):
        self.gm.tap("Danger strikes")
        if text:
            self.gm.page.get_by_label("What happens?").fill(text)
        self.gm.sees("Who must resist?", ".stack-danger")
        self.gm.tap(name, ".stack-danger")
        self.tap(self.gm, "They must resist")

    def behind(self):
        """The name of whoever is about to lose, if anyone is."""
        names = self.gm.page.locator(".chip", has_text="about to lose").locator("bdi")
        return names.inner_text() if names.count() else None

    def cards(self, name, within):
        cards = self.players[name].page.locator(f"{within} .card")
        return cards.evaluate_all("cards => cards.map((card) => card.ariaLabel)")

    def weakest(self, name):
        """A stat that is open, or else the lowest that is not face down."""
        labels = self.cards(name, "#my-stats")
        order = ["open", "ace", *map(str, range(2, 11)), "jack", "queen", "king", "face"]
        return min(zip(labels, STATS, strict=True), key=lambda s: order.index(s[0].split()[0]))[1]

    def fall_behind_in_an_action(self, name):
        for _ in range(200):
            self.call_action(name, self.weakest(name))
            self.tap(self.players[name], "Act with")
            if self.behind():
                return
        raise AssertionError(f"{name} never loses.")

    def fall_behind_in_a_resistance(self, name):
        for _ in range(200):
            stat = self.weakest(name)
            self.call_resist(name)
            self.tap(self.players[name], f"Resist with {stat}")
            if self.behind():
                return
        raise AssertionError(f"{name} never loses.")
