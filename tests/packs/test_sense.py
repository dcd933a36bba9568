import pytest

from facedown.packs.problems import BadPack
from facedown.packs.reader import read_text
from tests.packs.test_small_packs import STORY_EXAMPLE


@pytest.mark.parametrize(
    ("written", "slip", "marked", "cause"),
    [
        ('needs = "packet"', 'needs = "pocket"', "pocket", "“needs” names “pocket”, which is no"),
        ('"gain packet"', '"win packet"', "win packet", "“win packet” is no change"),
        ('if_won = "gain packet"', "", "needs", "never come up: nothing brings “packet” about"),
        (
            'situation = "{foe} lays',
            'needs = "vicar"\nsituation = "{foe} lays',
            'needs = "vicar"',
            "A finale is always",
        ),
        ('id = "vicar"', 'id = "foe"', 'id = "foe"', "The id “foe” is taken"),
        ("rolling at {who}", "rolling at {ally.her}", "[[cast]]", "“forms” needs “her”"),
        ("in_order = true", "[lines]\nhello = 'Hi'", "hello", "is not a line"),
    ],
)
def test_a_slip_of_sense_is_named_with_its_line(written, slip, marked, cause):
    text = STORY_EXAMPLE.replace(written, slip)
    line = text[: text.index(marked)].count("\n") + 1
    with pytest.raises(BadPack) as bad:
        read_text(text)
    assert any(s.startswith(f"line {line},") and cause in s for s in bad.value.sentences), bad.value


def test_ids_and_lists_may_be_typed_loosely():
    loose = STORY_EXAMPLE.replace('"gain packet"', '[" Gain  Packet "]').replace("\n", "\r\n")
    assert read_text(f"\ufeff{loose}") == read_text(STORY_EXAMPLE)
