"""If this fails, restore tests/samples/v2 from the commit that wrote these digests."""

from hashlib import sha256
from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "samples" / "v2"
DIGESTS = {
    "adventure.json": "02cd2e37e299991cfe6966205009add2",
    "destiny.json": "a020ff5ac447e1f6d42c40cfbd3c49cc",
    "expected.json": "db12ae6ebafeaf0c555d6fdc63c4f68f",
    "facedown.sqlite": "9c45e16c917f9f99cf4187bac90c24ad",
    "journey-pack.toml": "e0865ddaa9152e95b3cdefef3f8e911c",
    "stack.json": "eac5f1d80a01841c7aea45b9a7cf078e",
    "story-pack.toml": "9268f052bbe63f81e22fbcfe5228e876",
}


def test_what_format_2_stored_is_never_changed():
    found = {name: sha256((SAMPLES / name).read_bytes()).hexdigest()[:32] for name in DIGESTS}
    assert found == DIGESTS
