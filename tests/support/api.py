"""People at a table, as the JSON API and the plain pages meet them; and a server to look inside."""

import asyncio
import atexit
import json
import re
import socket
from contextlib import contextmanager
from functools import cache
from http.cookiejar import CookieJar, DefaultCookiePolicy
from pathlib import Path
from threading import Thread, current_thread, main_thread

import httpx
import uvicorn
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from facedown.games import GAMES
from facedown.settings import MAX_REQUEST, Settings
from facedown.storage import Row, open_store
from facedown.web.app import create_app
from tests.support.server import PATIENCE, eventually

ODD_NAMES = ("O'Neill", "さくら", "نور", "🦊", "<b>x</b>", "[a](b)", "=1+1")
SHARED_MOVES = ("end", "leave", "take_role", "hand_over")


def http():
    """A client that remembers no cookie."""
    # Among threads, httpx may close a kept connection that another has just begun to use.
    return _client("keep-alive" if current_thread() is main_thread() else "close")


@cache
def _client(connection):
    client = httpx.Client(
        headers={"Connection": connection},
        timeout=PATIENCE,
        trust_env=False,
        cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
        limits=httpx.Limits(keepalive_expiry=1),
    )
    atexit.register(client.close)
    return client


def accepted(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def refusal(response):
    """The status and the code of an error, which must have its sentence too."""
    body = response.json()
    assert body.keys() == {"code", "message"}, body
    assert body["message"].endswith("."), body
    return response.status_code, body["code"]


class Person:
    """Someone at a table or, with no token, watching it."""

    def __init__(self, table, name="", seat=None, token=None):
        self.table, self.name, self.seat, self.token = table, name, seat, token

    def call(self, method, path="", headers=(), **more):
        bearer = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        headers = self.table.headers | bearer | dict(headers)
        return http().request(method, self.table.url + path, headers=headers, **more)

    def look(self):
        return accepted(self.call("GET"))

    @property
    def view(self):
        return self.look()["view"]

    def offer(self, type):
        return next(o["move"] for o in self.look()["offers"] if o["move"]["type"] == type)

    def game_offers(self):
        """Those that keep the game going: a final attempt might end it."""
        offers = (offer for offer in self.look()["offers"] if not offer["move"].get("final"))
        return [offer for offer in offers if offer["move"]["type"] not in SHARED_MOVES]

    def send(self, type, key=None, **fields):
        headers = {"Idempotency-Key": key} if key else {}
        return self.call("POST", "/moves", headers, json={"type": type, **fields})

    def move(self, type, key=None, **fields):
        return accepted(self.send(type, key, **fields))

    def say(self, text):
        """Returns the line's id."""
        return self.move("say", text=text)["version"]

    @contextmanager
    def live(self, **more):
        with self.table.socket(f"{self.table.url}/live", **more) as live:
            live.send({"token": self.token} if self.token else {})
            yield live

    # As a browser

    @property
    def cookie(self):
        return {"Cookie": f"facedown-{self.table.code}={self.token}"} if self.token else {}

    def page(self, path="", method="GET", headers=(), **more):
        headers = self.table.headers | self.cookie | dict(headers)
        return http().request(method, self.table.link + path, headers=headers, **more)

    def post(self, path="", **fields):
        return self.page(path, "POST", {"Origin": self.table.server.url}, data=fields)

    @contextmanager
    def live_page(self, since=-1, query=""):
        table = self.table
        with table.socket(f"{table.link}/live{query}", table.server.url, self.cookie) as live:
            live.send({"since": since})
            yield live


def seated_by(table, answer):
    """Whoever a page's form has just seated, with the token from their personal link."""
    table.code = re.search(r"/t/([\w-]+)", answer.headers["location"])[1]
    cookie = {"Cookie": answer.headers["set-cookie"].partition(";")[0]}
    link = table.spectator.page("/link", headers=cookie).text
    return Person(table, token=re.search(r"/claim#([\w-]+)", link)[1])


class Table:
    """`Table(server, "stack", "Bo", "Cy")`: Ann narrates and hosts, and the rest take what fits."""

    def __init__(self, server, game="stack", *guests, host="Ann", address=None, **opening):
        self.server = server
        self.own_words = {}
        """What `play` types, by the type of move, in place of an offer's own English."""
        self.headers = {"X-Forwarded-For": address} if address else {}
        opening = {"game": game, "name": host, **opening}
        opened = http().post(f"{server.url}/api/tables", json=opening, headers=self.headers)
        admission = accepted(opened, 201)
        self.code = admission["table"]
        self.spectator = Person(self)
        self.host = Person(self, host, admission["seat"], admission["token"])
        self.people = [self.host]
        for name in guests:
            self.join(name)

    @property
    def url(self):
        return f"{self.server.url}/api/tables/{self.code}"

    @property
    def link(self):
        return f"{self.server.url}/t/{self.code}"

    @property
    def version(self):
        return self.spectator.look()["version"]

    def knock(self, name, **more):
        return self.spectator.call("POST", "/seats", json={"name": name, **more})

    def join(self, name, **more):
        admission = accepted(self.knock(name, **more), 201)
        self.people.append(Person(self, name, admission["seat"], admission["token"]))
        return self.people[-1]

    def seats(self):
        return {s["name"]: s for s in accepted(self.spectator.call("GET", "/seats"))["seats"]}

    def views(self):
        return [person.view for person in (*self.people, self.spectator)]

    def story(self):
        entries, query = [], {"limit": 200}
        while query.get("before", 0) is not None:
            page = accepted(self.spectator.call("GET", "/log", params=query))
            entries[:0], query["before"] = page["entries"], page["earlier"]
        return entries

    def lines(self):
        return [entry["text"] for entry in self.story() if entry["text"]]

    def told(self):
        return [told for entry in self.story() for told in entry["told"]]

    def play(self, chance, people=None):
        """Make one of the game's own moves, and more often than not one that is awaited."""
        offers = [(p, offer) for p in people or self.people for offer in p.game_offers()]
        due = [(person, offer) for person, offer in offers if offer["due"]]
        person, offer = chance.choice(due if due and chance.random() < 0.8 else offers)
        return person.move(**offer["move"] | self.own_words.get(offer["move"]["type"], {}))

    @contextmanager
    def socket(self, url, origin=None, headers=(), **more):
        with connect(
            url.replace("http", "ws", 1),
            origin=origin,
            open_timeout=PATIENCE,
            additional_headers=self.headers | dict(headers),
            **{"proxy": None, "max_queue": None, "max_size": None, "close_timeout": 1, **more},
        ) as connection:
            yield Live(connection)


class Live:
    def __init__(self, connection):
        self.connection = connection
        self.heard = []
        """Every message so far, as it was sent."""

    def send(self, message):
        self.connection.send(json.dumps(message))

    def move(self, id, type, **fields):
        self.send({"type": "move", "id": id, "move": {"type": type, **fields}})

    def next(self):
        self.heard.append(self.connection.recv(PATIENCE))
        return json.loads(self.heard[-1])

    def until(self, wanted):
        while not wanted(message := self.next()):
            pass
        return message

    def answer(self, id):
        return self.until(lambda message: message.get("id") == id)

    def reach(self, version):
        return self.until(lambda message: message.get("version", -1) >= version)

    def drain(self):
        """The messages that were on their way: a pong comes after them all."""
        start = len(self.heard)
        self.connection.send("ping")
        while (text := self.connection.recv(PATIENCE)) != "pong":
            self.heard.append(text)
        return [json.loads(text) for text in self.heard[start:]]

    def closing(self):
        """Read to the end, and return the close code."""
        try:
            while True:
                self.next()
        except ConnectionClosed as closed:
            return closed.rcvd.code if closed.rcvd else None


class Inside:
    """A real server on a thread, for tests that hand in a dealer or a game, or look inside."""

    def __init__(self, folder, games=GAMES, templates=(), dealer=None, **settings):
        self.database = str(Path(folder) / "facedown.sqlite")
        usual = {"rate_limits": False, "bot_pace": 0, "packs": Path(folder) / "packs"}
        self._settings = Settings(database=self.database, **usual | settings)
        self._handed = games, templates, dealer

    def __enter__(self):
        self.store = open_store(self.database, serving=True)
        app = create_app(self._settings, self.store, *self._handed)
        self.site, self.lobby = app.site, app.site.lobby
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self._server = uvicorn.Server(
            uvicorn.Config(
                app,
                ws="websockets-sansio",
                ws_max_size=MAX_REQUEST,
                ws_per_message_deflate=False,
                log_config=None,
                access_log=False,
                timeout_graceful_shutdown=PATIENCE / 2,
            )
        )

        async def serve():
            self.loop = asyncio.get_running_loop()
            await self._server.serve([listener])

        self._thread = Thread(target=asyncio.run, args=[serve()], daemon=True)
        self._thread.start()
        eventually(lambda: self._server.started)
        return self

    def __exit__(self, *_):
        self._server.should_exit = True
        self._thread.join(PATIENCE)
        self.store.close()
        assert not self._thread.is_alive(), "The server did not stop."

    def restart(self):
        self.__exit__()
        self.__enter__()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(PATIENCE * 3)

    def forget(self):
        """Let go of every table that nobody is listening to, as a quiet minute would."""

        async def a_minute_later():
            for table in self.lobby.tables.values():
                table.audience.visits = dict.fromkeys(table.audience.visits, 0)
            await self.lobby.tidy(float("inf"))

        self.run(a_minute_later())

    def lengthen(self, table, lines, text="And then?"):
        """Put many lines by the host straight into the log, which is quicker than posting them."""
        last = table.host.say(text)
        (row,) = self.run(self.store.read(table.code, last))
        self.run(self.store.append(*(Row(row[0], last + n, *row[2:]) for n in range(1, lines))))
        self.forget()
