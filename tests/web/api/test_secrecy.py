"""Two games that differ only in what a viewer may not know send that viewer the same bytes."""

import random
import re
from collections import defaultdict
from contextlib import ExitStack

import pytest

from facedown.games import GAMES
from tests.support.api import Inside, Person, Table
from tests.support.pictures import placed

HIGH, LOW = ("A", "K", "Q"), ("2", "3", "4")
KEEPERS = ("Bo", "Di")
"""Their hidden cards are high in one game and low in the other. Bo asks for an idea, too."""


class TwinDealer:
    """Deals the same middling cards in both games, except when told to deal a secret."""

    def begin(self, secret_ranks):
        self._ranks, self._chance, self.secrets = secret_ranks, random.Random(1), []

    def pick(self, pile):
        if self.secrets and self.secrets.pop(0):
            return min(card for card in pile if card.rank in self._ranks)
        return self._chance.choice(sorted(c for c in pile if c.rank not in (*HIGH, *LOW, "X")))


class Evening:
    """One game, with every byte that each viewer was sent."""

    def __init__(self, server, dealer, game, secret_ranks):
        dealer.begin(secret_ranks)
        self.dealer, self.game, self.sent = dealer, game, defaultdict(list)
        table = self.table = Table(server, game, "Cy", "Ed")
        table.host.move("choose_pack", pack="journey" if game == "adventure" else "western")
        table.host.move("show_odds", on=True)
        for name in KEEPERS:
            dealer.secrets = [False, True] if game == "stack" else []
            table.join(name)
        self.ann, self.cy, self.ed, self.bo, self.di = table.people
        self.viewers = [self.ann, self.cy, self.ed, self.bo, Person(table, "a spectator")]
        with ExitStack() as stack:
            sockets = {}
            for person in (*self.viewers, self.di):
                for kind in ("live", "live_page"):
                    sockets[person, kind] = stack.enter_context(getattr(person, kind)())
                    sockets[person, kind].next()
            self.play()
            for (person, kind), live in sockets.items():
                live.closing() if person in (self.ed, self.di) else live.drain()
                # When a departed seat stops counting as present is a matter of time.
                heard = [text for text in live.heard if '"regions":{},"entries":[]' not in text]
                self.sent[person.name, kind] = heard

    def play(self):
        ann, cy, ed, _, di = self.table.people
        getattr(self, f"open_{self.game}")()
        self.look_round()
        chance = random.Random(3)
        for _ in range(6):
            self.table.play(chance, [ann, cy, ed])
        self.move(ann, "undo")
        guess = {"type": "play"} if self.game == "destiny" else {"type": "place", "stat": "charm"}
        for card in ("AC", "2C"):  # guesses at what is in another's hand
            for guesser in (ann, cy):
                self.move(guesser, **guess, card=card)
        self.sent["Cy", "a refused form"].append(cy.post(**guess, card="AC").text)
        for leaver in (di, ed):
            self.move(ann, "remove_seat", seat=leaver.seat)
        self.move(ed, "say", text="Am I still here?")
        for _ in range(4):
            self.table.play(chance, [ann, cy])
        self.move(ann, "end")
        self.look_round()

    def open_stack(self):
        ann, cy, _, bo, _ = self.table.people
        for player in self.table.people[1:]:
            (card, *_) = (card for card in player.view["hand"] if card[:-1] not in HIGH + LOW)
            self.move(player, "place", card=card, stat="strength")
        self.ask_for_an_idea()
        for _ in range(20):  # until Cy is about to lose, and Bo can offer his hidden card
            self.move(ann, "call_action", player=cy.seat, stat="strength")
            if self.move(cy, "act").json()["view"]["contests"]:
                break
        assert self.move(bo, "help", player=cy.seat, stat="charm").is_success
        self.move(ann, "call_action", player=self.ed.seat, stat="charm", against=self.di.seat)
        assert self.move(self.di, "resist", stat="agility").is_success  # but no card is shown yet
        self.look_round()
        self.move(ann, "withdraw", player=self.ed.seat)
        self.move(cy, "settle", player=cy.seat)

    def open_destiny(self):
        for player in self.table.people[1:]:
            self.dealer.secrets = [False, *[True] * 7] if player.name in KEEPERS else []
            assert self.move(player, "create", strong="mental", weak="social").is_success
        self.ask_for_an_idea()
        self.move(self.ann, "challenge", player=self.bo.seat, suit="mental", difficulty="hard")
        self.look_round()
        (card,) = (card for card in self.bo.view["hand"] if card[:-1] not in HIGH + LOW)
        assert self.move(self.bo, "play", card=card).is_success

    def open_adventure(self):
        self.move(self.cy, "begin", origin="Leeds", destination="Lima")
        self.move(self.ann, "draw")
        self.move(self.ann, "refer", force=self.bo.seat)
        self.ask_for_an_idea()

    def ask_for_an_idea(self):
        """Drawn at random from the pack, so as good as certain to differ."""
        kind = re.search(r"Choose from (\w+)", self.bo.send("ask_idea", kind="?").text)[1]
        for _ in range(3):
            assert self.move(self.bo, "ask_idea", kind=kind).json()["idea"]

    def move(self, person, type, **fields):
        answer = person.send(type, **fields)
        self.sent[person.name, "answers"].append(f"{answer.status_code} {answer.text}")
        return answer

    def look_round(self):
        for person in self.viewers:
            paths = ["?watch", "/update?since=0"]
            if person.seat in (None, self.cy.seat):
                paths += ["/screen", "/story", "/story.md", "/story.html"]
            for path in paths:
                self.sent[person.name, path].append(person.page(path).text)
            for path in ("", "/log"):
                self.sent[person.name, f"API {path}"].append(person.call("GET", path).text)

    def without_ids(self, text):
        text = re.sub(r"\?k=\w+", "?k=KEY", text.replace(self.table.code, "CODE"))
        for person in self.table.people:
            text = text.replace(person.seat, f"[{person.name}]")
        text = re.sub(r'data-at=\\?"\d+', "", text)
        text = re.sub(r'"at":\d+|name="form.stamp" value="[\w-]+"|\d+ [A-Z][a-z]+ 2\d{3}', "", text)
        return re.sub(r'aria-label=\\?"QR code.*?</svg>', "", text)


@pytest.fixture(scope="module")
def rigged(tmp_path_factory):
    dealer = TwinDealer()
    with Inside(tmp_path_factory.mktemp("rigged"), dealer=dealer) as server:
        yield server, dealer


@pytest.mark.parametrize("game", GAMES)
def test_only_the_holder_of_a_secret_is_sent_different_bytes(rigged, game):
    one, other = (Evening(*rigged, game, ranks) for ranks in (HIGH, LOW))
    assert one.sent.keys() == other.sent.keys()
    for name, way in one.sent:
        sent = [[e.without_ids(text) for text in e.sent[name, way]] for e in (one, other)]
        assert sent[0], (name, way)
        if name not in KEEPERS:
            for these, those in zip(*sent, strict=True):
                assert these.split(">") == those.split(">"), (name, way)
        elif name == "Bo" and way in ("live", "live_page"):
            assert sent[0] != sent[1], "The two games do not differ, so this proves nothing."


class PreparedEvening(Evening):
    """Gil narrates, with a secret board that `prepare` lays out in three moves."""

    def __init__(self, server, dealer, prepare):
        dealer.begin(HIGH)
        self.sent = defaultdict(list)
        table = self.table = Table(server, "stack", role="player")
        ann, gil = table.host, table.join("Gil", role="gm")
        ann.move("choose_pack", pack="western")
        viewers = [gil, ann, Person(table, "a spectator")]
        with ExitStack() as stack:
            sockets = {}
            for person in viewers:  # the narrator first, so that there is something to reuse
                for kind in ("live", "live_page"):
                    sockets[person.name, kind] = stack.enter_context(getattr(person, kind)())
                    sockets[person.name, kind].next()
            self.public = ann.move("pin", kind="place", name="The mill")["board"][0]["pin"]
            gil.say("Odile waits at the mill.")
            secret = prepare(gil)
            gil.say("Odile is still at the mill.")
            for move in ("change_pin", "unpin"):
                self.move(ann, move, pin=secret)
            self.move(ann, "change_pin", pin=self.public, note="Odile's.")
            for key, live in sockets.items():
                live.drain()
                self.sent[key] = live.heard
            paths = ["?watch", "/update?since=0", "/board", f"/board/{secret}", "/previously"]
            for person in viewers:
                pages = [person.page(path) for path in (*paths, "/story.md", "/story?q=odile")]
                calls = [person.call("GET", path) for path in ("", "/log", "/log?q=odile")]
                self.sent[person.name, "looks"] = [answer.text for answer in pages + calls]
            self.sent["the narrator's screen", "looks"] = [gil.page("/screen").text]

    def without_ids(self, text):
        return super().without_ids(text).replace(self.public, "PIN")


def test_only_the_narrator_is_sent_different_bytes_for_another_secret_board(rigged):
    def several(gil):
        for kind, name in (("thread", "Who pays Odile?"), ("clock", "Dawn"), ("person", "Odile")):
            board = gil.move("pin", kind=kind, name=name, note="A traitor.", secret=True)["board"]
        return board[-1]["pin"]

    def one(gil):
        pin = gil.move("pin", kind="clock", name="Flood", secret=True)["board"][-1]["pin"]
        gil.move("change_pin", pin=pin, ticks=4)
        gil.move("change_pin", pin=pin, settled=True)
        return pin

    evenings = [PreparedEvening(*rigged, prepare) for prepare in (several, one)]
    for name, way in evenings[0].sent:
        these, those = (
            [e.without_ids(text).split(">") for text in e.sent[name, way]] for e in evenings
        )
        assert (these != those) if name == "Gil" else (these == those), (name, way)


def test_nobody_else_is_sent_different_bytes_for_a_picture_in_a_whisper_or_a_secret_pin(rigged):
    server, _ = rigged

    def preparing(illustrated):
        def prepare(gil):
            picture = placed(server, gil) if illustrated else "0" * 24 + "-60x40"
            shown = {"picture": picture, "description": "Odile's face"} if illustrated else {}
            gil.move("say", text="Remember her.", to=[gil.seat], **shown)
            board = gil.move("pin", kind="person", name="Odile", secret=True, **shown)["board"]
            ann, path = gil.table.host, f"/pictures/{picture}"
            probes = [ann.call("GET", path), ann.page(path), gil.page(f"{path}?screen")]
            probes += [gil.table.spectator.call("GET", path), ann.send("say", picture=picture)]
            answers.append([(probe.status_code, probe.text) for probe in probes])
            return board[-1]["pin"]

        return prepare

    answers = []
    evenings = [PreparedEvening(*rigged, preparing(each)) for each in (True, False)]
    stamp = re.compile(r'value="[\w-]+"|/t/[^"]+')
    assert stamp.sub("", repr(answers[0])) == stamp.sub("", repr(answers[1]))
    for name, way in evenings[0].sent:
        these, those = ([e.without_ids(text) for text in e.sent[name, way]] for e in evenings)
        assert (these != those) if name == "Gil" else (these == those), (name, way)
