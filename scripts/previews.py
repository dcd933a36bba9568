"""Draws the pictures on invitations' preview cards: `.venv/bin/python -m scripts.previews`.

They hold no words but names, so that they serve every language.
"""

from facedown.games import GAMES
from facedown.web.render.templating import STATIC
from tests.support.browser import chromium

WIDTH, HEIGHT = 1200, 630
FELT, LINE, PAPER, GOLD = "#1d3330", "#4a6b65", "#f6efe0", "#f0be5a"
INK, RED, BACK, STRIPE = "#1c1a17", "#b3261e", "#7a2a24", "#5f1f1b"
SERIF = "'Iowan Old Style', Charter, 'Charis SIL', Georgia, serif"


def card(x, y, turn, face=""):
    """Face down, unless a face such as "AH" is given."""
    if face:
        rank, suit = face
        drawn = f"""<g fill="{RED if suit in "HD" else INK}">
            <text x="-64" y="-54" font-size="52" font-weight="700">{rank}</text>
            <use href="#{suit}" x="-44" y="-20" width="88" height="88"/></g>"""
    else:
        drawn = f"""<rect x="-70" y="-102" width="140" height="204" rx="11" fill="{BACK}"/>
            <path d="M0-66 46 0 0 66-46 0z" fill="{STRIPE}" stroke="{GOLD}" stroke-width="3"/>"""
    return f"""<g transform="translate({x} {y}) rotate({turn})">
        <rect x="-80" y="-112" width="160" height="224" rx="20" fill="{PAPER}" stroke="{FELT}"
        stroke-width="4"/>{drawn}</g>"""


def fan(*faces):
    places = [place - (len(faces) - 1) / 2 for place in range(len(faces))]
    return "".join(
        card(600 + 96 * place, 210 + 9 * place**2, 11 * place, face)
        for place, face in zip(places, faces, strict=True)
    )


ROAD = f"""<path d="M210 300C330 60 420 340 600 220S880 380 990 140" fill="none" stroke="{GOLD}"
    stroke-width="9" stroke-linecap="round" stroke-dasharray="0 24"/>
    <circle cx="210" cy="300" r="17" fill="{GOLD}"/>
    <path d="m968 118 44 44m0-44-44 44" stroke="{GOLD}" stroke-width="12"/>"""

SCENES = {
    "facedown": fan("", "", "AH"),
    "stack": card(470, 234, -13) + card(490, 220, -6) + card(705, 220, 8, "KS"),
    "adventure": ROAD + card(545, 220, -8) + card(655, 220, 8, "QD"),
    "destiny": fan("2C", "7D", "JS", "AH"),
}


def picture(name):
    """All that matters is in the middle, since some apps crop it to a square."""
    sprite = (STATIC.parent / "templates" / "sprite.html").read_text(encoding="utf-8")
    title, maker = (GAMES[name].title, "FACEDOWN") if name in GAMES else ("Facedown", "")
    return f"""<body style="margin: 0; background: {FELT}; font-family: {SERIF}">
        <svg width="{WIDTH}" height="{HEIGHT}" style="display: block">
        <rect x="24" y="24" width="1152" height="582" rx="28" fill="none" stroke="{LINE}"
        stroke-width="3"/>{SCENES[name]}<g text-anchor="middle">
        <text x="600" y="478" font-size="78" font-weight="700" fill="{PAPER}">{title}</text>
        <text x="604" y="548" font-size="30" letter-spacing="8" fill="{GOLD}">{maker}</text>
        </g></svg>{sprite}"""


if __name__ == "__main__":
    with chromium() as browser:
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        for name in SCENES:
            page.set_content(picture(name))
            page.screenshot(path=STATIC / "previews" / f"{name}.png")
