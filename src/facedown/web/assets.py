"""The stylesheets, scripts and pictures, served as they are."""

import mimetypes

from starlette.staticfiles import StaticFiles

from facedown.web.render.templating import STATIC

_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def assets() -> StaticFiles:
    # Windows' registry may call a script plain text, which browsers then refuse to run.
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    return StaticFiles(directory=STATIC)
