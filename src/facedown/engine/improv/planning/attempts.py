"""What a player proposes: said back in their own words, and searched for something to pin."""

import re
from collections.abc import Iterator, Sequence

from facedown.engine.board import Kind
from facedown.engine.improv.planning import consequences
from facedown.engine.improv.planning.tale import OWN, Tale, joined, swapped

_LONGEST_ECHO = 240
_MOST_NAMES, _MOST_WORDS, _LONGEST_NAME = 2, 3, 60
_CLAUSES = re.compile(r"[.!?;:…\n“”\"«»¿¡()]+")
_WORDS = re.compile(r"[^\W\d_]+(?:[-'’][^\W\d_]{2,})*|,")
_TITLES = re.compile(r"\b([A-Z][a-z]{1,2})\. (?=[A-Z])")
"""The dot of a “Mrs.” ends no sentence."""


def echo(tale: Tale, attempt: str) -> str:
    """As the narrator would say it, if the pack knows how. Otherwise it is quoted."""
    text, swaps = " ".join(attempt.split()), tale.pack.grammar.echo
    if not text or len(text) > _LONGEST_ECHO:
        return ""
    text = text[0].upper() + text[1:] + ("." if text[-1].isalnum() else "")
    speaks = any(mark in text for mark in '"“«')
    if speaks or not (swaps and text.startswith(swaps[0].split(">")[0] + " ")):
        return tale.line("quote", attempt=text)
    sentences = re.split(r"(?<=[.!?]) ", swapped(text, swaps))
    return " ".join(sentence[:1].upper() + sentence[1:] for sentence in sentences)


def pin_what_is_named(tale: Tale, attempt: str, who: str, *, won: bool) -> str:
    """People and places are pinned whatever the result, and things only if they were got."""
    known = [*tale.scene.names.values(), *map(tale.name, tale.scene.names)]
    known += [pin.name for pin in tale.scene.board if not pin.secret]
    known += [tale.memory.plot.foe, tale.memory.plot.place]  # A masked foe may have been guessed.
    known += tale.pack.grammar.stop_words
    taken = set(_WORDS.findall(" ".join(known).casefold()))
    found = {
        name: kind
        for kind, name in _named(tale, attempt)
        if (won or kind != "thing")
        and len(name) <= _LONGEST_NAME
        and not taken.issuperset(name.casefold().split())
    }
    told = []
    for name in list(found)[:_MOST_NAMES]:
        note = tale.word(tale.lines("quote")[0], attempt=attempt.strip()[:_LONGEST_ECHO])
        consequences.pin(tale, OWN + name, found[name], name, note)
        if found[name] != "thing":
            lines = tale.lines("named_success" if won else "named_failure")
            told.append(tale.fresh(lines, who=who, pin=name))
    return joined(*told)


def _named(tale: Tale, attempt: str) -> Iterator[tuple[Kind, str]]:
    grammar = tale.pack.grammar
    for clause in _CLAUSES.split(_TITLES.sub(r"\1 ", attempt)):
        words = _WORDS.findall(clause)
        if not grammar.capital_nouns:
            for start, name in _capitalised(words):
                is_place = _follows(words[:start], grammar.before_places)
                yield "place" if is_place else "person", name
        for start in range(1, len(words)):
            if _follows(words[:start], grammar.before_things):
                stops = (",", *grammar.stop_words)
                end = next((at for at in range(start, len(words)) if words[at] in stops), None)
                thing = " ".join(words[start:end])
                if 1 < len(words[start:end]) <= _MOST_WORDS and thing.islower():
                    yield "thing", swapped(thing, grammar.echo)


def _capitalised(words: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Runs of words with capitals. A sentence's first word, or a shout, is no name."""
    run: list[str] = []
    for at, word in enumerate([*words[1:], ","], 1):
        if word[0].isupper() and not word.isupper() and not re.match(r"\w['’][a-z]", word):
            run.append(word)
        elif run:
            if len(run) <= _MOST_WORDS:
                yield at - len(run), " ".join(run)
            run = []


def _follows(words: Sequence[str], phrases: Sequence[str]) -> bool:
    before = " " + " ".join(words[-_MOST_WORDS:]).casefold()
    return any(before.endswith(f" {phrase.casefold()}") for phrase in phrases)
