"""A stand-in for an OpenAI-compatible service, on loopback. It fails as the real ones do."""

import json
from collections import deque
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Event, Thread

from tests.support.server import PATIENCE

KEY = "sk-test-7c1f0e55d2"


def completion(text, ending="stop"):
    choice = {"index": 0, "message": {"role": "assistant", "content": text}}
    return 200, {"choices": [choice | {"finish_reason": ending}]}


def error(status, message="No."):
    return status, {"error": {"message": message}}


class Model:
    """It gives each of `replies` in turn, and then good ones. While not `awake`, calls hang."""

    def __init__(self):
        self.calls, self.headers, self.replies, self.written = [], [], deque(), []
        self.awake = Event()
        self.awake.set()
        self._numbers = count(1)
        model = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                model.headers.append(self.headers)
                model.calls.append(asked)
                reply = model.replies.popleft() if model.replies else model._retell(asked)
                model.awake.wait(PATIENCE)
                if reply is not None:  # or else it hangs up
                    self._answer(*(reply if self.path == "/v1/chat/completions" else error(404)))

            def _answer(self, status, body, headers=()):
                body = body if isinstance(body, bytes) else json.dumps(body).encode()
                with suppress(ConnectionError):
                    self.send_response(status)
                    for header in (("Content-Length", len(body)), *headers):
                        self.send_header(*header)
                    self.end_headers()
                    self.wfile.write(body)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        self.settings = {"narrator_url": self.url, "narrator_model": "tiny", "narrator_key": KEY}

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=[0.005], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.awake.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def prompts(self):
        return ["\n".join(each["content"] for each in call["messages"]) for call in self.calls]

    def _retell(self, asked):
        """A line like no other, which keeps one word of the pack's."""
        last = asked["messages"][-1]["content"].splitlines()[-1]
        word = max("".join(c if c.isalnum() else " " for c in last).split(), key=len)
        number = next(self._numbers)
        self.written.append(f"Retelling {number}, of {word} and {number * 7919}.")
        return completion(self.written[-1])
