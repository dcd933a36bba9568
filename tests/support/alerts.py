"""Stand-ins on loopback for the three alert services. Each refuses what the real one refuses."""

import base64
import json
import os
import secrets
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from urllib.parse import parse_qs, urlsplit

from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.server import PATIENCE, eventually


def encoded(data):
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


class Service:
    """`got` is what it accepted and `calls` when it was called. `script` is its next answers."""

    def __init__(self):
        self.got, self.calls, self.script = [], [], []
        self.awake = Event()
        """Clear this, and it hangs."""
        self.awake.set()
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["content-length"]))
                service.calls.append(time.time())
                if not service.awake.is_set():
                    service.awake.wait(PATIENCE)
                    return
                scripted = service.script and service.script.pop(0)
                status, answer, *headers = scripted or service.take(self.path, self.headers, body)
                content = json.dumps(answer).encode()
                self.send_response(status)
                for header in [("Content-Length", len(content)), *headers]:
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(content)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # a caller may be killed in mid-call
        self.host = f"127.0.0.1:{self._server.server_port}"
        self.url = f"http://{self.host}"

    def __enter__(self):
        Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.awake.set()
        self._server.shutdown()
        self._server.server_close()

    def reset(self):
        self.got, self.calls, self.script = [], [], []
        self.awake.set()

    def wait_for(self, count):
        eventually(lambda: len(self.got) >= count)
        return self.got[count - 1]


class Ntfy(Service):
    def address(self):
        return {"kind": "ntfy", "url": f"{self.url}/topic-{secrets.token_hex(8)}"}

    def take(self, path, headers, body):
        message = json.loads(body)
        if path != "/" or len(message["message"].encode()) > 4096:
            return 400, {}
        self.got.append(message)
        return 200, message

    @property
    def texts(self):
        return [message["message"] for message in self.got]


class Discord(Service):
    UNKNOWN = 404, {"message": "Unknown Webhook", "code": 10015}

    def __init__(self):
        super().__init__()
        self.hooks = set()

    def address(self):
        self.hooks.add(path := f"/api/webhooks/1234/{secrets.token_urlsafe(24)}")
        return {"kind": "discord", "url": self.url + path}

    def limit(self, seconds):
        body = {"message": "You are being rate limited.", "retry_after": seconds, "global": False}
        self.script.append((429, body, ("Retry-After", int(seconds) + 1)))

    def take(self, path, headers, body):
        url, message = urlsplit(path), json.loads(body)
        if url.path not in self.hooks:
            return self.UNKNOWN
        if not 0 < len(message["content"]) <= 2000:
            return 400, {"code": 50035}
        self.got.append(message | {"query": parse_qs(url.query)})
        return 200, {}


class Push(Service):
    """Also the browser: it decrypts by RFC 8291, with none of the libraries that encrypt."""

    def __init__(self):
        super().__init__()
        self.subscriptions = {}

    def address(self, server_key):
        key, auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        path = f"/send/{secrets.token_urlsafe(24)}"
        self.subscriptions[path] = key, auth, server_key
        keys = {"p256dh": encoded(_point(key)), "auth": encoded(auth)}
        return {"kind": "push", "url": self.url + path, "keys": keys}

    def take(self, path, headers, body):
        if path not in self.subscriptions:
            return 410, {}
        key, auth, server_key = self.subscriptions[path]
        if int(headers.get("ttl", 0)) <= 0 or headers["content-encoding"] != "aes128gcm":
            return 400, {}
        try:
            self._check_signature(headers["authorization"], server_key)
            self.got.append(json.loads(_decrypted(body, key, auth)))
        except (AssertionError, InvalidSignature, InvalidTag):
            return 403, {}
        return 201, {}

    def _check_signature(self, header, server_key):
        scheme, _, rest = header.partition(" ")
        parts = dict(part.strip().split("=", 1) for part in rest.split(","))
        assert (scheme, parts["k"]) == ("vapid", server_key)
        signed, _, signature = parts["t"].rpartition(".")
        raw = decoded(signature)
        der = utils.encode_dss_signature(int.from_bytes(raw[:32]), int.from_bytes(raw[32:]))
        _public(decoded(server_key)).verify(der, signed.encode(), ec.ECDSA(SHA256()))
        claims = json.loads(decoded(signed.partition(".")[2]))
        assert claims["aud"] == self.url
        assert 0 < claims["exp"] - time.time() <= 24 * 60 * 60
        assert claims["sub"].startswith(("mailto:", "https://"))
        assert "localhost" not in claims["sub"]


def _point(key):
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def _public(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _decrypted(body, key, auth):
    salt, theirs, sealed = body[:16], body[21:86], body[86:]
    info = b"WebPush: info\0" + _point(key) + theirs
    secret = HKDF(SHA256(), 32, auth, info).derive(key.exchange(ec.ECDH(), _public(theirs)))
    content_key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
    return AESGCM(content_key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")


def subscribe(person, address):
    response = person.call("PUT", "/alert", json=address)
    assert response.status_code == 204, response.text
    return address
