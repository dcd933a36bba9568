"""What a page's forms need when there is no script: to be safe to send twice, and to lose no words.

Regions are drawn alike for every request, so this is done to the finished page. Patterns are enough
to read it, since it is our own markup and everything typed in it is escaped.
"""

import re
from collections.abc import Sequence
from functools import partial
from html import unescape

from markupsafe import escape

from facedown.tables.codes import new_token
from facedown.web.pages.forms import BOXES, HEARERS, STAMP

Fields = Sequence[tuple[str, str]]

_FORM = re.compile(r'(<form [^>]*method="post".*?)</form>', re.DOTALL)
_CONTROL = re.compile(r"<(?:input|button) [^>]*>|<textarea [^>]*>[^<]*")
_JOINED_TO_SAY = re.compile(r'<input [^>]*form="say"[^>]*>')
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
_FOLD = re.compile(r"</?details\b")
_PROMPT = re.compile(r"(^|&)prompt=[^&]*")


def stamped(page: str) -> str:
    """Each form tells which loading of the page it came from, and which fields hold words."""
    stamp = new_token()  # as hard to guess, since a seat's token may be made from it

    def stamp_form(form: re.Match[str]) -> str:
        boxes = [_attributes(tag)["name"] for tag in _CONTROL.findall(form[0]) if _is_box(tag)]
        hidden = [(STAMP, stamp), *((BOXES, name) for name in dict.fromkeys(boxes))]
        inputs = (f'<input type="hidden" name="{n}" value="{escape(v)}">' for n, v in hidden)
        return f"{form[1]}{''.join(inputs)}</form>"

    return _FORM.sub(stamp_form, page)


def refilled(page: str, refused: Fields) -> str:
    """With a refused form as it was sent. If it is gone, its words go to the say box."""
    hearers = [("to[]", value) for name, value in refused if name in ("to[]", HEARERS)]
    if hearers:  # It is still a whisper, though all whom it was for have left.
        hearers.append(("to[]", ""))
    boxes = {value for name, value in refused if name == BOXES} | {"text"}
    words = [value for name, value in refused if name in boxes and value.strip()]
    to_say = [("move", "type=say"), ("text", "\n".join(words))]
    for fields in ([*refused, *hearers], to_say + hearers):
        for form in _FORM.finditer(page):
            if _could_send(form[0], fields):
                rest = page[form.end() :]
                if form[0].startswith('<form id="say"'):
                    rest = _JOINED_TO_SAY.sub(partial(_filled, fields=fields), rest)
                return _unfolded(page[: form.start()]) + _filled(form, fields) + rest
    return page


def _could_send(form: str, fields: Fields) -> bool:
    # A move may hold its boxes' old words, which someone else may have changed since.
    changing = {"clear[]", *(value for name, value in fields if name == BOXES)}

    def gist(name: str = "", value: str = "", **_others: str) -> tuple[str, str]:
        if name == "move":
            value = "&".join(p for p in value.split("&") if p.partition("=")[0] not in changing)
        return _entry(name, value)

    has = {gist(**_attributes(tag)) for tag in _CONTROL.findall(form)}
    needs = {gist(name, value) for name, value in fields if name in ("move", BOXES)}
    return needs <= has and any(name == "move" for name, _value in needs)


def _filled(form: re.Match[str], fields: Fields) -> str:
    left, chosen = list(fields), {_entry(name, value) for name, value in fields}

    def fill(control: re.Match[str]) -> str:
        tag, attributes = control[0], _attributes(control[0])
        if attributes.get("type") in ("radio", "checkbox"):
            checked = " checked" if _entry(**attributes) in chosen else ""
            return re.sub(r"( checked)?>", f"{checked}>", tag)
        sent = next((field for field in left if field[0] == attributes.get("name")), None)
        if attributes.get("name") == "description":  # A page may have two, and show only one.
            sent = next((field for field in left if field[0] == "description" and field[1]), None)
        elif not _is_box(tag):
            return tag
        if sent is None:
            return tag
        left.remove(sent)
        if tag.startswith("<textarea"):
            typed = sent[1].replace("\r\n", "\n")
            return f"{tag.partition('>')[0]}>\n{escape(typed)}"  # browsers drop one line end
        return re.sub(r' value="[^"]*"', "", tag)[:-1] + f' value="{escape(sent[1])}">'

    return _CONTROL.sub(fill, form[0])


def _unfolded(before: str) -> str:
    """The start of a page, with every fold opened that it ends inside."""
    inside: list[int] = []
    for tag in _FOLD.finditer(before):
        inside = inside[:-1] if tag[0].startswith("</") else [*inside, tag.end()]
    for place in reversed(inside):
        before = f"{before[:place]} open{before[place:]}"
    return before


def _entry(name: str = "", value: str = "", **_others: str) -> tuple[str, str]:
    """A field, whichever question it answers: that may be the very reason for the refusal."""
    return name, _PROMPT.sub("", value)


def _attributes(tag: str) -> dict[str, str]:
    return {name: unescape(value) for name, value in _ATTRIBUTE.findall(tag.partition(">")[0])}


def _is_box(tag: str) -> bool:
    attributes = _attributes(tag)
    typed_into = not tag.startswith("<button") and attributes.get("type", "text") == "text"
    return typed_into and "name" in attributes
