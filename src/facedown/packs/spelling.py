"""Turns what people type into the TOML that they meant, keeping every line in its place.

Phones and word processors curl quotation marks, often only some, and people capitalise one heading
among many. Neither can be mended after parsing: the order of the entries, or the gap between two
names, is gone by then.
"""

import re

from facedown.packs.problems import BadPack, quoted

_CURLY = {'"': "“”„‟«»＂", "'": "‘’‚‛"}
_STRAIGHT = {mark: straight for straight, marks in _CURLY.items() for mark in straight + marks}
_MARKS = "".join(_STRAIGHT)
_DOUBLE = f"""["{_CURLY['"']}]"""
_LONG = re.compile(f"(?s){_DOUBLE}{{3}}(.*){_DOUBLE}{{3}}")

_NAME = r"[A-Za-z][\w \t.-]*+"
_TOKEN = re.compile(
    rf"""
    (?P<comment> \#.* )
    | (?P<name> ^[ \t]*+ (?: \[\[?+ [ \t]*+ {_NAME} (?=\]) | {_NAME} (?==) ) )
    | (?P<long> {_DOUBLE}{{3}} (?: \\[\s\S] | (?!{_DOUBLE}{{3}}) [\s\S] )*+ {_DOUBLE}*+ )
    | (?P<literal> ''' (?: (?!''') [\s\S] )*+ '*+ )
    | (?P<mark> [{_MARKS}] )
    | (?P<other> [=\[,] | [^\s=\[,\#{_MARKS}]++ )
    """,
    re.MULTILINE | re.VERBOSE,
)
_INSIDE = {
    '"': re.compile(rf"""\\.|["\n{_CURLY['"']}]"""),
    "'": re.compile(rf"""['\n{_CURLY["'"]}]"""),
}
_END_OF_LINE = re.compile(rf"[ \t,\]}}]*+(?:#[^\n{_MARKS}]*+)?$", re.MULTILINE)
_NEXT_ENTRY = re.compile(rf"[ \t]*+,[ \t]*+[{_MARKS}](?![ \t]*+(?:[,\]#]|$))", re.MULTILINE)


def field_name(typed: str) -> str:
    return "_".join(typed.casefold().replace("-", " ").split())


def as_meant(text: str) -> str:
    pieces: list[str] = []
    copied, at, previous = 0, 0, ""
    while token := _TOKEN.search(text, at):
        at, meant = token.end(), token[0]
        if token.lastgroup == "name":
            meant = re.sub(r"\w(?:[ \t-]*+\w)*+", lambda name: field_name(name[0]), meant)
        elif token.lastgroup == "long" and (long := _LONG.fullmatch(meant)):
            meant = f'"""{long[1]}"""'
        elif token.lastgroup == "mark" and previous in ("=", "[", ","):
            straight = _STRAIGHT[meant]
            end = _closing_mark(text, at, straight, in_list=previous != "=")
            at, meant = end + 1, straight + text[at:end] + straight
        if token.lastgroup != "comment":
            previous = meant
        pieces += text[copied : token.start()], meant
        copied = at
    return "".join(pieces) + text[copied:]


def _closing_mark(text: str, start: int, straight: str, *, in_list: bool) -> int:
    """Where the text ends. Curly marks in pairs, round someone's speech, are part of it."""
    speeches = 0
    for mark in _INSIDE[straight].finditer(text, start):
        at = mark.start()
        if mark[0] == straight:
            return at
        if mark[0] == "\n":
            break
        if mark[0] not in _STRAIGHT:
            continue
        if _END_OF_LINE.match(text, at + 1):
            if not speeches:
                return at
        elif in_list and not speeches and _NEXT_ENTRY.match(text, at + 1):
            return at
        opens = at == start or text[at - 1] in " (—"
        speeches = speeches + 1 if opens else max(speeches - 1, 0)
    number = text.count("\n", 0, start) + 1
    line = quoted(text.split("\n")[number - 1])
    raise BadPack(
        f"Line {number} ({line}) opens a quotation mark and does not close it. "
        'Text of several lines needs """ at each end.'
    )
