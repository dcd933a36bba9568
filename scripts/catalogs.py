"""Keeps the gettext catalogs in step with the messages that the source and the templates mark."""

import json
import re
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import PoFileError, read_po, write_po

from facedown import languages

SOURCE = languages.FOLDER.parent
_FILES = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
_MARKERS = {"_": None, "N_": None, "gettext": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
_TAG = re.compile(r"</?\w+>")


def marked() -> Catalog:
    """Every message, with the files that it is in. Line numbers would change with each edit."""
    found = Catalog(project="Facedown")
    options = {"**.html": {"silent": "false"}}
    for file, _line, id, _notes, context in extract_from_dir(SOURCE, _FILES, options, _MARKERS):
        found.add(id, locations=[(file, None)], context=context)
    return found


def load(file: Path) -> Catalog:
    return read_po(BytesIO(file.read_bytes()), file.stem, abort_invalid=True)


def faults(catalog: Catalog, source: Catalog) -> Iterator[str]:
    for stale in (*catalog, *catalog.obsolete.values()):
        if stale.id and not _twin(stale, source):
            yield f"stale: {stale.id!r}"
    for wanted in source:
        if wanted.id and (fault := _fault(_twin(wanted, catalog), catalog.num_plurals)):
            yield f"{fault}: {wanted.id!r}"


def _twin(message: Message, catalog: Catalog) -> Message | None:
    found = catalog.get(message.id, message.context)
    return found if found and found.id == message.id else None


def _fault(message: Message | None, plurals: int) -> str | None:
    if message is None:
        return "missing"
    if message.fuzzy:
        return "fuzzy"
    english = message.id[-1] if message.pluralizable else message.id
    forms = message.string if message.pluralizable else [message.string]
    if not all(forms) or (message.pluralizable and len(forms) != plurals):
        return "missing"
    # One form may say "a card", as long as another counts.
    count = {("n", "", None)} if message.pluralizable else set()
    try:
        wanted, given = _blanks(english), [_blanks(form) for form in forms]
        if any(each - count != wanted - count for each in given) or wanted - set().union(*given):
            return "blanks differ"
    except ValueError:
        return "a brace is not closed"
    if any(sorted(_TAG.findall(form)) != sorted(_TAG.findall(english)) for form in forms):
        return "tags differ"
    return None


def _blanks(text: str) -> set[tuple[str | None, ...]]:
    return {tuple(blank) for _text, *blank in Formatter().parse(text) if blank[0] is not None}


def update(file: Path, source: Catalog) -> Catalog:
    """A message whose English has changed keeps its old translation, marked as fuzzy."""
    catalog = load(file) if file.exists() else blank(file.stem)
    catalog.update(source, update_creation_date=False)
    save(file, catalog)
    return load(file)


def blank(locale: str) -> Catalog:
    name = Locale.parse(locale).english_name
    return Catalog(
        locale=locale,
        project="Facedown",
        version="",
        header_comment=f"# Facedown in {name}.\n# See docs/translating.md.",
        msgid_bugs_address=" ",
        last_translator=" ",
        language_team=name,
        fuzzy=False,
    )


def save(file: Path, catalog: Catalog) -> None:
    for message in catalog:
        message.flags.discard("python-format")  # Babel takes "1% of" for a placeholder
    with file.open("wb") as written:
        write_po(written, catalog, width=0, ignore_obsolete=True, include_lineno=False)


def own_names(folder: Path) -> dict[str, str]:
    codes = ["en", *sorted(file.stem for file in folder.glob("*.po"))]
    names = {code.replace("_", "-"): Locale.parse(code).display_name or code for code in codes}
    return {code: name[0].upper() + name[1:] for code, name in names.items()}


def main(added: list[str], folder: Path = languages.FOLDER) -> int:
    files = set(folder.glob("*.po"))
    for code in added:
        try:
            files.add(folder / f"{Locale.parse(code.replace('-', '_'))}.po")
        except (ValueError, UnknownLocaleError):
            print(f"“{code}” is not the code of a language, such as pt or pt-BR.")
            return 2
    source, count = marked(), 0
    for file in sorted(files):
        try:
            found = list(faults(update(file, source), source))
        except (PoFileError, UnicodeError) as error:
            found = [f"it cannot be read: {error}"]
        count += len(found)
        print(f"{file.name}: {len(found)} to see to", *found[:20], sep="\n  ")
    names = json.dumps(own_names(folder), ensure_ascii=False, indent=2)
    (folder / "names.json").write_text(f"{names}\n", encoding="utf-8", newline="\n")
    return 1 if count else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
