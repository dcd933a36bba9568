"""A scripted table of Destiny Cards, with a storyteller `st` and a first player `ann`."""

from tests.support.script import Script

ANNS_HAND = "KS 9S 5S 10C 4C QD 2H 3H"
SUITS = ("mental", "social", "spiritual", "physical")


class Destiny(Script):
    def __init__(self, hand=ANNS_HAND, **options):
        super().__init__("destiny", **options)
        self.play("st", "join", role="storyteller")
        self.seat("ann", hand)

    def seat(self, seat, hand, strong="physical", weak="social", **details):
        self.play(seat, "join", role="player")
        return self.play(seat, "create", hand, strong=strong, weak=weak, **details)

    def challenge(self, suit="physical", difficulty="hard", player="ann", draws="", **fields):
        return self.play(
            "st", "challenge", draws, player=player, suit=suit, difficulty=difficulty, **fields
        )

    def spend(self, cards, player="ann"):
        """Play each of these cards on a challenge of its own."""
        for card in cards.split():
            self.challenge(player=player)
            self.play(player, "play", card=card)

    def hurt(self, **points):
        for suit, count in points.items():
            for _ in range(count):
                self.play("st", "damage", player="ann", suit=suit)

    def offered(self, seat, type):
        return [offer for offer in self.match.offers(seat) if offer.move.type == type]
