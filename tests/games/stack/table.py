"""A scripted game of STACK with its players already seated."""

from tests.support.script import Script

STATS = ("strength", "toughness", "agility", "charm", "keenness")


class Table(Script):
    def __init__(self, options=None, **hands):
        """Each player lays the first of their two cards under Strength."""
        super().__init__("stack", **(options or {}))
        self.play("gm", "join", role="gm")
        for seat, cards in hands.items():
            self.seat(seat, cards)

    def seat(self, seat, cards):
        self.play(seat, "join", cards, role="player")
        self.play(seat, "place", card=cards.split()[0], stat="strength")

    def act(self, seat, stat, draws):
        self.play("gm", "call_action", player=seat, stat=stat)
        return self.play(seat, "act", draws)

    def resist(self, seat, stat, draws):
        self.play("gm", "call_resist", players=[seat])
        return self.play(seat, "resist", draws, stat=stat)

    def duel(self, stat="strength", resisted_with="strength", draws=""):
        """Ann acts against Bo."""
        self.play("gm", "call_action", player="ann", stat=stat, against="bo")
        self.play("ann", "act")
        return self.play("bo", "resist", draws, stat=resisted_with)

    def wear_down(self, seat, stats=STATS):
        """Lose a resistance with each stat, in order. The player must hold nothing above a 9."""
        opposing, fresh = iter(["KC", "KD", "KH", "KS", "QC"]), iter(["3C", "3D", "3H"])
        for stat in stats:
            refill = "" if stat in ("strength", "keenness") else next(fresh)
            self.play("gm", "call_resist", players=[seat])
            self.dealer.draws = f"{next(opposing)} {refill}".split()
            self.match.play(seat, {"type": "resist", "stat": stat})
            if seat in self.see("waiting_on"):
                self.match.play(seat, {"type": "settle", "player": seat})

    def face_down(self, seat):
        stats = self.see(f"players.{seat}.stats")
        return [stat for stat, slot in stats.items() if slot and slot["face_down"]]

    def result(self, seat):
        return self.see(f"players.{seat}.last_result")

    def offers(self, seat, type):
        return [offer for offer in self.match.offers(seat) if offer.move.type == type]
