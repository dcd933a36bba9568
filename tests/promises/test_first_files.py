"""If this fails, restore the files: git checkout 8303d89 -- tests/samples/v1"""

from hashlib import sha256
from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "samples" / "v1"
DIGESTS = {
    "adventure.json": "74340b0636f4556a80e73db03739ca6c",
    "destiny.json": "00ec6ee9981836de6e14287b2381e08d",
    "expected.json": "3400a0972c796f3ea271c9c27bb27f4a",
    "facedown.sqlite": "604bc18ec6f39a4669230457b8f10246",
    "journey-pack.toml": "6df4174593ca7d3e44dceb0bdc27f4e7",
    "stack.json": "bf1d20677b4b5d62b017c412ae360857",
    "story-pack.toml": "9539b4ad8fc19903a5879754cde8c9c3",
}


def test_what_the_first_release_stored_is_never_changed():
    found = {name: sha256((SAMPLES / name).read_bytes()).hexdigest()[:32] for name in DIGESTS}
    assert found == DIGESTS
