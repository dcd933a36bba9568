"""If this fails, restore tests/samples/v2 from the commit that added it."""

from hashlib import sha256
from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "samples" / "v2"
DIGESTS = {
    "adventure.json": "4c42ae1932c10e635a3b04b136155929",
    "destiny.json": "d0cdaa23370e511399a7c14aa398bdbf",
    "expected.json": "3031cad0e2e0f7a0573ef552eda546ef",
    "facedown.sqlite": "d8014114c6bae7dad2b5dbac0c55e3e1",
    "stack.json": "b29a6bed43b2f58c285dd22a3e0f2dfc",
}


def test_what_format_2_stored_is_never_changed():
    found = {name: sha256((SAMPLES / name).read_bytes()).hexdigest()[:32] for name in DIGESTS}
    assert found == DIGESTS
