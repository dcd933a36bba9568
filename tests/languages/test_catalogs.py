"""Every catalog is whole and current, and what would make one less is caught."""

import json

import pytest
from babel.messages import Catalog

from facedown import languages
from scripts import catalogs
from tests.support.made_up import marked

FILES = sorted(languages.FOLDER.glob("*.po"))


def test_the_languages_on_offer_are_those_with_a_catalog():
    assert languages.names() == catalogs.own_names(languages.FOLDER)
    assert languages.names().keys() >= {"en", "de", "es", "fr", "ja"}


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_no_message_is_missing_stale_or_fuzzy_and_the_blanks_agree(file):
    assert list(catalogs.faults(catalogs.load(file), marked())) == [], "Run scripts/translate."


@pytest.fixture
def source():
    source = Catalog()
    source.add("<b>{who}</b> wins.")
    source.add(("One card", "{n} cards"))
    return source


@pytest.mark.parametrize(
    ("wins", "flags", "cards", "fault"),
    [
        ("Gana <b>{who}</b>.", (), ("Una carta", "{n} cartas"), None),
        ("", (), ("Una carta", "{n} cartas"), "missing"),
        ("Gana <b>{who}</b>.", (), ("Una carta", ""), "missing"),
        ("Gana <b>{who}</b>.", ["fuzzy"], ("Una carta", "{n} cartas"), "fuzzy"),
        ("Gana <b>{quien}</b>.", (), ("Una carta", "{n} cartas"), "blanks differ"),
        ("Gana <b>{who.title}</b>.", (), ("Una carta", "{n} cartas"), "blanks differ"),
        ("Gana <b>{who}</b>.", (), ("Una carta", "Cartas"), "blanks differ"),
        ("Gana <b>{who</b>.", (), ("Una carta", "{n} cartas"), "a brace is not closed"),
        ("Gana <b>{who}.", (), ("Una carta", "{n} cartas"), "tags differ"),
    ],
)
def test_each_kind_of_fault_is_named(source, wins, flags, cards, fault):
    catalog = Catalog(locale="es")
    catalog.add("<b>{who}</b> wins.", wins, flags=flags)
    catalog.add(("One card", "{n} cards"), (*cards, cards[-1]))  # millions have a form of their own
    found = [line.partition(":")[0] for line in catalogs.faults(catalog, source)]
    assert found == ([fault] if fault else [])


def test_a_message_that_the_source_has_lost_is_stale(source):
    catalog = Catalog(locale="es")
    catalog.add("Gone", "Ido")
    assert "stale: 'Gone'" in catalogs.faults(catalog, source)


def test_one_command_adds_a_language_and_keeps_what_an_editor_saved(
    source, tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(catalogs, "marked", lambda: source)
    assert catalogs.main(["pt-br"], tmp_path) == 1
    assert "pt_BR.po: 2 to see to" in capsys.readouterr().out
    assert json.loads((tmp_path / "names.json").read_bytes())["pt-BR"] == "Português (Brasil)"
    file = tmp_path / "pt_BR.po"
    text = file.read_text("utf-8").replace('wins."\nmsgstr ""', 'wins."\nmsgstr "<b>{who}</b> é."')
    text = text.replace('[0] ""', '[0] "Uma"').replace('] ""', '] "{n} cartas"')
    file.write_text(text, "utf-8", newline="\r\n")
    assert catalogs.main([], tmp_path) == 0
    assert languages.read(file).catalog.ngettext("One card", "{n} cards", 3) == "{n} cartas"
    assert catalogs.main(["elvish"], tmp_path) == 2
