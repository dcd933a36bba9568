"""Which language a browser is answered in: the one that its person chose, or that it asks for."""

import re

from starlette.requests import HTTPConnection

from facedown import languages
from facedown.engine.words import ENGLISH, Language
from facedown.tables.pacing import aside
from facedown.web.cookies import Cookies

_RANGE = re.compile(r"\s*([a-z]+[a-z0-9-]*)\s*(?:;\s*q\s*=\s*([01](?:\.\d*)?)\s*)?", re.I | re.A)
_HEEDED = 500
"""Characters of the header, which is more than any browser sends."""


def asked_for(accept_language: str) -> list[str]:
    """The header's tags, the most wanted first."""
    found = filter(None, map(_RANGE.fullmatch, accept_language[:_HEEDED].split(",")))
    weights = {each[1]: float(each[2] or 1) for each in found}
    return sorted(filter(weights.get, weights), key=lambda tag: -weights[tag])


async def negotiate(connection: HTTPConnection, cookies: Cookies) -> None:
    """The gate does this first, so that no table waits while a catalog is read."""
    asked = asked_for(connection.headers.get("accept-language", ""))
    code = languages.best([cookies.language(connection), *asked])
    connection.scope["language"] = languages.at_hand(code) or await aside(languages.find, code)


def language_of(connection: HTTPConnection) -> Language:
    language: Language = connection.scope.get("language", ENGLISH)
    return language
