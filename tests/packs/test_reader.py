import json
import re
import tomllib
from pathlib import Path

import pytest

from facedown.engine.improv.packs.fields import MAX_TEXT
from facedown.packs import read_folder
from facedown.packs.document import MAX_CHARACTERS, MAX_ENTRIES

SAMPLES = Path(__file__).parents[1] / "samples" / "v1"
STORY = (SAMPLES / "story-pack.toml").read_text(encoding="utf-8")
JOURNEY = (SAMPLES / "journey-pack.toml").read_text(encoding="utf-8")
BEAT_2 = "beat 2 (“Voices in the fog start calling {who}…”)"


@pytest.fixture
def read(tmp_path):
    def read(text, name="sea.toml"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        packs, problems = read_folder(tmp_path)
        assert all(problem.startswith(f"{tmp_path / name}: ") for problem in problems)
        return packs, [problem.removeprefix(f"{tmp_path / name}: ") for problem in problems]

    return read


def changed(old, new, text=STORY):
    assert old in text
    return text.replace(old, new, 1)


AS_PEOPLE_TYPE = {
    "on Windows": "\ufeff" + STORY.replace("\n", "\r\n"),
    "choices in capitals": changed('"toughness"', '" Toughness "', changed('"story"', '"ＳTORY."')),
    "field names in capitals": re.sub(r"(?m)^\w+ =|^\[.*", lambda m: m[0].upper(), STORY),
    "a hyphen in a field name": changed("yes_and", "Yes-And"),
    "blanks in capitals": STORY.replace("{who}", "{ Who }").replace("{foe}", "{FOE}"),
    "spaces round text": changed('"Splash."', '"  Splash.\u00a0"'),
    "accents as separate marks": changed("Zoë", "Zoe\u0308"),
    "numbers in quotes": changed("act = 2", 'act = " 2"', changed("format = 1", 'format = "1"')),
    "empty list entries": changed('"Bess",', '"", "Bess", "  ",'),
    "empty tables": STORY + '[[beats]]\n[[beats]]\nsituation = ""\nstat = " "\n',
    "one heading in capitals": changed("[[beats]]\nact = 2", "[[ Beats ]]\nact = 2"),
    "a heading unlike its parent": changed("[openings.finale]", "[Openings.Finale]"),
    "a space in a field name": changed("yes_and", "Yes and"),
    "curly quotes throughout": re.sub(r'"(.*?)"', r"“\1”", STORY),
    "curly closing quotes": re.sub(r'"(.*?)"', r'"\1”', STORY),
    "curly opening quotes": re.sub(r'"(.*?)"', r'“\1"', STORY),
    "German quotes": re.sub(r'"(.*?)"', r"„\1“", STORY),
    "curly quotes between names": changed('"Bess", "Corto"', '"Bess”, “Corto"'),
    "curly single quotes between names": changed('"Bess", "Corto"', "'Bess’, ‘Corto'"),
    "a curly quote before a comment": changed('"High Seas"', '"High Seas”  # for now'),
    "no format or kind": changed('format = 1\nkind = "story"\n', ""),
}


@pytest.mark.parametrize("way", AS_PEOPLE_TYPE)
def test_a_pack_as_people_save_it_is_the_same_pack(read, way):
    clean, _ = read(STORY)
    assert list(clean) == ["sea"]
    assert read(AS_PEOPLE_TYPE[way]) == (clean, [])


@pytest.mark.parametrize(
    "written",
    [
        '"“Halt”, “Stop”"',
        '"Han sa ”gå”, ”nu”"',
        '"A 12” record"',
        '"Size 6”, "',
        '"Say \\"ah”, \\"oh\\""',
        '"A # and [[Beats]]"',
        "'The boys’ “den”'",
        '"""One”, “two\n[[Beats]]\nTitle = “x"""',
    ],
)
def test_quotation_marks_and_headings_within_a_text_are_left_as_written(read, written):
    packs, problems = read(changed('"Splash."', written))
    assert problems == []
    meant = tomllib.loads(f"text = {written}")["text"].strip()
    assert json.dumps(meant) in json.dumps(packs["sea"].model_dump())


@pytest.mark.parametrize(
    "name", ["Été Noir.TOML", " e\u0301te\u0301-noir .toml", "été noir.toml.txt"]
)
def test_the_id_is_the_file_name_however_typed(read, name):
    assert list(read(STORY, name)[0]) == ["été-noir"]


MISTAKES = [
    (
        changed('"toughness"', '"luck"'),
        f"{BEAT_2}: “stat” must be strength, toughness, agility, charm or keenness, not “luck”.",
    ),
    (changed("act = 2", "act = 4"), f"{BEAT_2}: “act” must be 1, 2 or 3."),
    (changed("act = 2", "act = true"), f"{BEAT_2}: “act” must be 1, 2 or 3, not “true”."),
    (changed('suit = "spiritual"', 'suit = ""'), f"{BEAT_2}: “suit” is missing or empty."),
    (
        changed("{who} sings", "{hero} sings"),
        f"{BEAT_2}: “success” has an unknown blank: {{hero}}. "
        "Choose from {who}, {foe}, {place}.",
    ),
    (changed("{who} sings", "{who sings"), "unknown blank: {who."),
    (changed("You fish", "{who} fishes"), "unknown blank: {who}. Choose from {foe}, {place}."),
    (changed('"Corto"', '"{foe}"'), "name 2 (“{foe}”): “names” has an unknown blank"),
    (changed("It is downhill", "{foe}", JOURNEY), "Choose from {origin}, {destination}."),
    (changed('failure = "It drops, and bobs."', ""), "opening 1 (“The Stolen Light”), finale: "),
    (changed('"Swimming"', '"", 7'), "competency 3: This must be text, in quotation marks."),
    (changed('["Bess", "Corto", "Zoë"]', '"Bess"'), "“names” must be a list"),
    (changed('["Bess", "Corto", "Zoë"]', '[" "]'), "“names” is missing or empty."),
    (changed("[[openings]]", "[openings]"), "double brackets round each heading: [[openings]]."),
    (changed("[twists]", '[twists]\nrests = ["Zzz."]'), "Move it above the first heading."),
    (changed("rests =", "rest ="), "“rest” does not belong here. Check its spelling"),
    (changed("act = 2", "act = 2\nAct = 3"), "The line “Act = 3” repeats an earlier one."),
    (changed("act = 2", 'act = 2\n"Act" = 3'), "“act” and “Act” are the same field."),
    (changed("format = 1", "format = 3\nmaps = 1"), "It needs a newer Facedown"),
    (changed("format = 1", 'format = "one"'), "“format” must be 1 or 2."),
    (changed('"story"', '["saga"]'), "“kind” must be story or journey."),
    (changed('"High Seas"', "High Seas"), "not valid TOML. Invalid value (at line 3, column 9)."),
    (f"```toml\n{STORY}```", "The line is “```toml”."),
    (changed('"High Seas"', '"High Seas'), 'Line 3 (“title = "High Seas”) opens a quotation mark'),
    (changed('"High Seas"', "‘High\nSeas’"), "Line 3 (“title = ‘High”) opens a quotation mark"),
    ('a = ["' + "”#" * 400_000 + "x”x", "Line 1 "),
    (changed("act = 2", "act =\u00a02"), "“act = 2” has a no-break space there."),
    (STORY + 'x = """', "Unterminated string (at end of document)."),
    (STORY.encode("utf-16"), "Save it again with UTF-8"),
    (STORY.encode("cp1252"), "Save it again with UTF-8"),
    ("\n", "It is empty."),
    (changed("Splash.", "a" * (MAX_TEXT + 1)), "the limit is 1,500 characters."),
    ("#" * (MAX_CHARACTERS + 1), "the limit is 1,000,000 characters."),
    ("names = [" + '"a",' * (MAX_ENTRIES + 1) + "]", "the limit is 1,000 entries."),
    ("a = " + "[" * 16 + "]" * 16, "the limit is 16 levels."),
    ("a = " + "[" * 100_000, "the limit is 16 levels."),
    ("a" + '.a."b"' * 100_000 + " = 1", "the limit is 16 levels."),
]


@pytest.mark.parametrize(("text", "words"), MISTAKES, ids=range(len(MISTAKES)))
def test_one_mistake_gets_one_sentence_with_its_entry_and_cause(read, text, words):
    packs, [problem] = read(text)
    assert not packs
    assert words in problem


def test_every_mistake_is_told_at_once(read):
    text = changed(
        '"easy"', '"trivial"', changed("{who} sings", "{x} sings", changed("blurb", "#"))
    )
    assert [problem[:15] for problem in read(text)[1]] == [
        "“blurb” is miss",
        "line 43, beat 1",
        "line 54, beat 2",
    ]


def test_a_flood_of_mistakes_is_cut_short(read):
    _, problems = read(STORY + "[[beats]]\nact = 1\n" * 10)
    assert problems[50:] == ["And 20 more."]


def test_a_bad_pack_does_not_stop_a_good_one(read):
    read(JOURNEY, "good.toml")
    packs, problems = read("oops", "bad.toml")
    assert (list(packs), len(problems)) == (["good"], 1)


def test_two_files_cannot_share_an_id(read):
    read(STORY, "high seas.toml")
    packs, [problem] = read(JOURNEY, "high-seas.toml")
    assert packs["high-seas"].title == "High Seas"
    assert problem == "high seas.toml already has the id “high-seas”. Rename one."


@pytest.mark.parametrize("name", ["notes.txt", "._sea.toml", "sea.toml~"])
def test_other_files_are_left_alone(read, name):
    assert read(b"\xff", name) == ({}, [])


def test_a_missing_folder_is_empty(tmp_path):
    assert read_folder(tmp_path / "none") == ({}, [])


def test_a_file_given_as_the_folder_gets_a_sentence():
    packs, [problem] = read_folder(SAMPLES / "story-pack.toml")
    assert not packs
    assert "cannot be read as a folder" in problem
