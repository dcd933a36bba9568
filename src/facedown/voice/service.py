"""One call to an OpenAI-compatible `/chat/completions`. Nothing else reads the key."""

import asyncio
import json
from importlib.metadata import version
from typing import Any

import httpx

from facedown.settings import Settings
from facedown.voice.failures import Down, Failure, Unusable
from facedown.voice.prompt import Prompt
from facedown.voice.reply import prose

MAX_REPLY = 256 * 1024
"""Bytes."""
_NO_CHAT = "What answers at FACEDOWN_NARRATOR_URL is not an OpenAI-compatible chat service."


class Service:
    def __init__(self, settings: Settings) -> None:
        assert settings.narrator_url is not None
        self._url = f"{settings.narrator_url}/chat/completions"
        self._model = settings.narrator_model
        self._key = settings.narrator_key
        self._tokens = settings.narrator_tokens
        self._limit_called = "max_tokens"
        self._client = httpx.AsyncClient(
            headers={
                "User-Agent": f"Facedown/{version('facedown')}",
                "Accept-Encoding": "identity",  # so that its size is known as it is read
            },
            timeout=None,  # httpx times each read, and a reply may trickle
            follow_redirects=False,
            trust_env=self._url.startswith("https:"),  # a proxy can read plain HTTP, key and all
        )

    async def write(self, prompt: Prompt, patience: float) -> str:
        """Prose that is fit for the story, or else a `Failure`."""
        try:
            async with asyncio.timeout(patience):
                status, body = await self._post(prompt)
                if status == 400 and self._wants_newer_name(body):
                    self._limit_called = "max_completion_tokens"
                    status, body = await self._post(prompt)
        except TimeoutError:
            raise Down(
                f"The model did not answer within {patience:g} seconds: "
                "try a smaller one, or raise FACEDOWN_NARRATOR_WAIT."
            ) from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise Down(_unreachable(error)) from None
        if status != 200:
            raise self._refusal(status)
        text = _text(body)
        if self._key and self._key.get_secret_value() in text:
            raise Unusable("The reply repeats the key.")
        return prose(text, prompt)

    async def close(self) -> None:
        await self._client.aclose()

    async def _post(self, prompt: Prompt) -> tuple[int, bytes]:
        messages = [
            {"role": "system", "content": prompt.rules},
            {"role": "user", "content": prompt.request},
        ]
        asked = {"messages": messages, "stream": False, self._limit_called: self._tokens}
        if self._model:
            asked["model"] = self._model
        key = {"Authorization": f"Bearer {self._key.get_secret_value()}"} if self._key else {}
        body = b""
        async with self._client.stream("POST", self._url, json=asked, headers=key) as response:
            async for piece in response.aiter_raw():
                if len(body := body + piece) > MAX_REPLY:
                    raise Down(_NO_CHAT)
        return response.status_code, body

    def _wants_newer_name(self, complaint: bytes) -> bool:
        return b"max_completion_tokens" in complaint and b"max_tokens" in complaint

    def _refusal(self, status: int) -> Failure:
        if status in (401, 403):
            fault = "does not accept" if self._key else "wants a key in"
            return Down(f"The service {fault} FACEDOWN_NARRATOR_KEY (status {status}).")
        if status in (402, 429):
            return Down(f"The service says that too much has been asked of it (status {status}).")
        if status in (400, 422) and not self._model:
            return Down(
                f"The service refused the call (status {status}): "
                "name a model in FACEDOWN_NARRATOR_MODEL."
            )
        if status in (400, 413, 422):  # which may be for something in this one story
            return Unusable(
                f"The service refused the prompt (status {status}): check FACEDOWN_NARRATOR_MODEL, "
                "and give the model a context of 2,048 tokens or more."
            )
        if status in (404, 405):
            return Down(
                f"The service has no such model or address (status {status}): check "
                "FACEDOWN_NARRATOR_MODEL, and FACEDOWN_NARRATOR_URL, which usually ends in /v1."
            )
        if 300 <= status < 400:
            return Down(
                f"The service redirects (status {status}), and Facedown does not follow: "
                "put its final address in FACEDOWN_NARRATOR_URL."
            )
        return Down(f"The service has a fault of its own (status {status}).")


def _unreachable(error: Exception) -> str:
    if "SSL" in str(error):
        return (
            "No secure connection could be made to FACEDOWN_NARRATOR_URL: "
            "check its certificate, and whether it should begin with http://."
        )
    if isinstance(error, httpx.ConnectError | httpx.InvalidURL):
        return "Nothing answers at FACEDOWN_NARRATOR_URL: check it, and that the service runs."
    return "The service at FACEDOWN_NARRATOR_URL hung up before it had answered."


def _text(body: bytes) -> str:
    try:
        choice: Any = json.loads(body)["choices"][0]
        text, ending = choice["message"].get("content") or "", choice.get("finish_reason")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Down(_NO_CHAT) from None
    if ending == "length":
        raise Unusable(
            "The reply was cut off: raise FACEDOWN_NARRATOR_TOKENS, "
            "or use a model that is briefer and does not reason first."
        )
    if ending not in ("stop", "eos") or not isinstance(text, str):
        raise Unusable("The service did not say that its reply was a finished text.")
    return text
