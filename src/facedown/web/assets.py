"""The stylesheets, scripts and pictures, served as they are."""

import mimetypes
from hashlib import blake2s

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from facedown.web.render.templating import STATIC

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


class Assets(StaticFiles):
    """`base,cards.css` is both sheets in that order. A table's weigh half as much in one answer."""

    def __init__(self) -> None:
        super().__init__(directory=STATIC)
        self._sheets = {path.stem: path.read_bytes() for path in STATIC.glob("*.css")}
        # Windows' registry may call a script plain text, which browsers then refuse to run.
        for suffix, kind in _TYPES.items():
            mimetypes.add_type(kind, suffix)

    async def get_response(self, path: str, scope: Scope) -> Response:
        if "," not in path or not path.endswith(".css"):
            return await super().get_response(path, scope)
        names = dict.fromkeys(path.removesuffix(".css").split(","))
        if names.keys() - self._sheets.keys():
            raise HTTPException(404)
        styles = b"".join(self._sheets[name] for name in names)
        etag = f'"{blake2s(styles, digest_size=8).hexdigest()}"'
        if self.is_not_modified(Headers({"etag": etag}), Headers(scope=scope)):
            return Response(status_code=304, headers={"etag": etag})
        return Response(styles, media_type="text/css", headers={"etag": etag})
