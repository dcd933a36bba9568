"""A program's whole knowledge of a server: docs/api.md of the first release (8303d89)."""

import json
from contextlib import contextmanager

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.promises.first_games import HOUSE_RULES, ROLES
from tests.support.api import http
from tests.support.server import PATIENCE

STANDING = {"version", "game", "paused", "view", "offers", "idea"}
NAMES = ("Ann", "Bo", "Cy", "Di")


def body(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def error(response):
    assert response.json()["message"].endswith(".")
    return response.status_code, response.json()["code"]


class Client:
    """A table whose people are known by name. Ann narrates and hosts, and None watches."""

    def __init__(self, site, game="stack"):
        narrator, *others = ROLES[game]
        opening = {"game": game, "name": "Ann", "role": narrator, "options": HOUSE_RULES[game]}
        host = body(http().post(f"{site}/api/tables", json=opening), 201)
        self.code = host["table"]
        self.url = f"{site}/api/tables/{self.code}"
        self.seats, self.tokens = {"Ann": host["seat"]}, {"Ann": host["token"]}
        for name, role in zip(NAMES[1:], others, strict=False):
            guest = body(self.knock(name=name, role=role), 201)
            assert guest["table"] == self.code
            self.seats[name], self.tokens[name] = guest["seat"], guest["token"]

    def call(self, name, method, path="", headers=None, **more):
        bearer = {"Authorization": f"Bearer {self.tokens[name]}"} if name else {}
        return http().request(method, self.url + path, headers=bearer | (headers or {}), **more)

    def knock(self, **newcomer):
        return self.call(None, "POST", "/seats", json=newcomer)

    def look(self, name):
        standing = body(self.call(name, "GET"))
        assert standing.keys() >= STANDING
        return standing

    def send(self, who, type, /, headers=None, **fields):
        return self.call(who, "POST", "/moves", headers, json={"type": type, **fields})

    def move(self, who, type, /, headers=None, **fields):
        standing = body(self.send(who, type, headers, **fields))
        assert standing.keys() >= STANDING
        return standing

    def sitters(self):
        return {seat["name"]: seat for seat in body(self.call("Ann", "GET", "/seats"))["seats"]}

    def entry(self, id):
        entries = body(self.call("Ann", "GET", "/log"))["entries"]
        return next((entry for entry in entries if entry["id"] == id), None)

    def greeting(self, name):
        return {"token": self.tokens[name]} if name else {}


@contextmanager
def live(table_url, greeting):
    with connect(f"{table_url}/live".replace("http", "ws", 1), proxy=None) as socket:
        socket.send(json.dumps(greeting))
        yield socket


def hear(socket, **wanted):
    while not (message := json.loads(socket.recv(PATIENCE))).items() >= wanted.items():
        pass
    return message


def close_code(socket):
    try:
        while True:
            socket.recv(PATIENCE)
    except ConnectionClosed as closed:
        return closed.rcvd.code


def turned_away(table_url, greeting):
    with connect(f"{table_url}/live".replace("http", "ws", 1), proxy=None) as socket:
        try:
            socket.send(json.dumps(greeting))
        except ConnectionClosed as closed:
            return closed.rcvd.code
        return close_code(socket)
