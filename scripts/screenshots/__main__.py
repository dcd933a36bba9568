"""Plays each game's scene, and photographs it for the README and the manual."""

from base64 import b64encode
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from facedown.games import GAMES
from tests.support.browser import Phone, chromium
from tests.support.server import Server

IMAGES = Path(__file__).parents[2] / "docs" / "images"
SIDE_BY_SIDE = """<body style="margin:0"><div style="display:flex; gap:24px; padding:24px;
    width:max-content; background:#0b1110">{}</div>"""
PHONE = '<img style="width:390px; border-radius:24px" src="data:image/png;base64,{}">'


def main():
    with TemporaryDirectory() as folder, Server(f"{folder}/a.db") as server, chromium() as browser:
        new_phone = partial(
            Phone, browser, server, wide_fonts=False, viewport={"width": 390, "height": 844}
        )
        stars = [import_module(f"scripts.screenshots.{game}").scene(new_phone) for game in GAMES]

        pictures = (b64encode(star.page.screenshot()).decode() for star in stars)
        page = browser.new_page()
        page.set_content(SIDE_BY_SIDE.format("".join(map(PHONE.format, pictures))))
        page.locator("div").screenshot(path=IMAGES / "phones.png")

        page = stars[0].page
        page.emulate_media(color_scheme="light")
        page.set_viewport_size({"width": 1200, "height": 720})
        page.screenshot(path=IMAGES / "laptop.png")

        page.set_viewport_size({"width": 390, "height": 780})
        stars[0].tap("Board", ".strip")
        stars[0].sees("Marshal Crane", "#board")
        page.screenshot(path=IMAGES / "board.png")


main()
