"""Whether what a model wrote can go in the story. It checks the form: only a reader knows more."""

import re
import unicodedata
from difflib import SequenceMatcher

from facedown.voice.failures import Unusable
from facedown.voice.prompt import HEADINGS, Prompt

LONGEST = 1200
"""Characters: about three times what is asked for."""
_ALIKE = 0.85
_QUOTED = 8
"""Words in a row that are no coincidence."""

_THOUGHTS = re.compile(r"\A.*</think(?:ing)?>", re.DOTALL | re.IGNORECASE)
_DECORATION = re.compile(r"[*@]|(?<!\w)_+|_+(?!\w)")
_MARKUP = re.compile(r"[<>{}`|]|\]\(|^\s*(?:#|[-•] |\d+[.)] |\[)", re.MULTILINE)
_LINK = re.compile(r"://|\bwww\.|\w\.(?:com|org|net|io)\b", re.IGNORECASE)
_OUT_OF_CHARACTER = re.compile(
    r"\b(?:as an ai|language model|i (?:can[’']?t|cannot) (?:assist|comply|fulfil|help with))"
    r"|\A(?:rewritten|revised)\b|\bplain prose\b"
    r"|\A(?:(?:sure|certainly|okay)\W+)?here(?: is|[’']s)\b[^\n.]*:",
    re.IGNORECASE,
)
_ENDS = re.compile(r"[.!?…。！？؟।][\s\"'”’“»«」』)）]*\Z")
_SENTENCE = re.compile(r"[^.!?。！？؟\n]{12,}")
_WORD = re.compile(r"\w+")


def prose(reply: str, prompt: Prompt) -> str:
    """The reply as plain paragraphs, without the model's thoughts and its own name."""
    text = _tidied(reply, prompt.brief.speaker)
    if fault := _against_form(text) or _against_sense(text, prompt):
        raise Unusable(f"The reply {fault}.")
    return text


def _tidied(reply: str, speaker: str) -> str:
    plain = _DECORATION.sub("", _THOUGHTS.sub("", reply)[: 2 * LONGEST])
    lines = (" ".join(line.split()) for line in plain.splitlines())
    return "\n\n".join(filter(None, lines)).removeprefix(f"{speaker}:").strip()


def _against_form(text: str) -> str | None:
    if not any(character.isalpha() for character in text):
        return "is empty"
    if len(text) > LONGEST:
        return "is far longer than was asked for"
    if any(map(_is_garbled, text)):
        return "holds characters that are not text"
    if _MARKUP.search(text) or _LINK.search(text):
        return "holds markup, a list or a link, and not just prose"
    if not _ENDS.search(text):
        return "stops in the middle of a sentence"
    return None


def _is_garbled(character: str) -> bool:
    unprintable = character != "\n" and unicodedata.category(character) in ("Cc", "Cs")
    return unprintable or character in "\ufffd\u202d\u202e"


def _against_sense(text: str, prompt: Prompt) -> str | None:
    brief = prompt.brief
    words, sentences = _words(text), [each.strip() for each in _SENTENCE.findall(text)]
    if _OUT_OF_CHARACTER.search(text) or any(f"{heading}:" in text for heading in HEADINGS):
        return "talks of the task, and does not tell the story"
    if _runs(words) & _runs(_words(prompt.rules)):
        return "repeats its instructions"
    if any(line.startswith(f"{name}:") for name in brief.cast for line in text.splitlines()):
        return "speaks for someone else"
    if len(set(sentences)) < len(sentences):
        return "repeats itself"
    if words == _words(brief.plain):
        return "is only the pack's own words"
    if any(_is_like(text, line, brief.plain) for line in brief.earlier):
        return "repeats an earlier line"
    if brief.same_language and _strays(text, brief.plain):
        return "has nothing to do with what it was to tell"
    return None


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _runs(words: list[str]) -> set[tuple[str, ...]]:
    return {tuple(words[start : start + _QUOTED]) for start in range(len(words) - _QUOTED + 1)}


def _is_like(text: str, line: str, plain: str) -> bool:
    """A quotation counts too, unless the pack's words have it, as when they answer a player."""
    new, old = _words(text), _words(line)
    quoted = (_runs(new) & _runs(old)) - _runs(_words(plain))
    return len(quoted) > _QUOTED or SequenceMatcher(None, new, old).ratio() > _ALIKE


def _strays(text: str, plain: str) -> bool:
    """Whether it keeps none of the pack's longer words. A short line may be told in any."""
    stems = {word[:5] for word in _words(plain) if len(word) >= 5}
    return len(stems) >= 5 and not any(stem in text.casefold() for stem in stems)
