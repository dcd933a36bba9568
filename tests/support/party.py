"""Three friends at one table, playing through the JSON API of any server."""

import json
import random
from contextlib import contextmanager

from websockets.sync.client import connect

from facedown.games import GAMES
from tests.support.api import http
from tests.support.server import PATIENCE

NAMES = ("Ann", "Bo", "さくら")


def call(method, url, token=None, key=None, **more):
    headers = {"Authorization": token and f"Bearer {token}", "Idempotency-Key": key}
    given = {name: value for name, value in headers.items() if value}
    # These servers are killed and started again, which a kept connection would not survive.
    return http().request(method, url, headers=given | {"Connection": "close"}, **more)


def accepted(response):
    assert response.is_success, f"{response.status_code}: {response.text}"
    return response.json()


class Party:
    """People are known by name. Ann narrates and hosts."""

    def __init__(self, server, code, tokens, game="stack"):
        self.server = server
        self.code = code
        self.tokens = tokens
        self.game = game
        self.seats = {}
        self.chance = random.Random(1)

    @classmethod
    def gather(cls, server, game="stack"):
        roles = [role.id for role in GAMES[game].roles]
        opening = {"game": game, "name": NAMES[0], "role": roles[0]}
        host = accepted(call("POST", f"{server.url}/api/tables", json=opening))
        party = cls(server, host["table"], {NAMES[0]: host["token"]}, game)
        party.seats[NAMES[0]] = host["seat"]
        for name, role in zip(NAMES[1:], (roles[1], roles[-1]), strict=True):
            guest = accepted(call("POST", f"{party.url}/seats", json={"name": name, "role": role}))
            party.tokens[name], party.seats[name] = guest["token"], guest["seat"]
        return party

    def through(self, server):
        """The same people at the same table, by way of another server."""
        return Party(server, self.code, self.tokens, self.game)

    @property
    def url(self):
        return f"{self.server.url}/api/tables/{self.code}"

    @property
    def version(self):
        return self.look(None)["version"]

    def look(self, name):
        return accepted(call("GET", self.url, self.tokens.get(name)))

    def views(self):
        return {name: self.look(name)["view"] for name in (*self.tokens, None)}

    def send(self, name, move, key=None):
        return call("POST", f"{self.url}/moves", self.tokens[name], key, json=move)

    def move(self, name, move, key=None):
        return accepted(self.send(name, move, key))

    def say(self, name, text, key=None):
        return self.move(name, {"type": "say", "text": text}, key)

    def story(self, name=None):
        entries, query = [], {"limit": 200}
        while query.get("before", 0) is not None:
            page = accepted(call("GET", f"{self.url}/log", self.tokens.get(name), params=query))
            entries[:0], query["before"] = page["entries"], page["earlier"]
        return entries

    def lines(self):
        return [entry["text"] for entry in self.story() if entry.get("text")]

    def game_moves(self, name):
        own = {move.model_fields["type"].default for move in GAMES[self.game].moves}
        offered = (offer["move"] for offer in self.look(name)["offers"])
        return [move for move in offered if move["type"] in own]

    def any_move(self):
        """Somebody's name and a move of the game that is open to them, or else a line of story."""
        for name in self.chance.sample(list(self.tokens), len(self.tokens)):
            if moves := self.game_moves(name):
                return name, self.chance.choice(moves)
        return name, {"type": "say", "text": "And that was that."}

    def play(self, moves):
        for _ in range(moves):
            self.move(*self.any_move())

    @contextmanager
    def live(self, name):
        with connect(
            f"{self.url.replace('http', 'ws', 1)}/live",
            proxy=None,
            max_queue=None,
            open_timeout=PATIENCE,
        ) as socket:
            socket.send(json.dumps({"token": self.tokens[name]} if name else {}))
            yield socket


def hear(socket, wanted):
    """The next message that is `wanted`."""
    while not wanted(message := json.loads(socket.recv(PATIENCE))):
        pass
    return message


def hear_version(socket, version):
    return hear(socket, lambda message: message.get("version", -1) >= version)


def present(party):
    seats = accepted(call("GET", f"{party.url}/seats"))["seats"]
    return {seat["name"] for seat in seats if seat["present"]}
