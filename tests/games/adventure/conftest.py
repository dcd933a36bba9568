import pytest

from tests.support.script import Script


@pytest.fixture
def journey():
    """Makes a journey that has reached this phase, with Ann as the Adventurer."""

    def make(phase="attempt", forces="bo cy", **options):
        script = Script("adventure", **options)
        script.play("mc", "join", role="mc")
        script.play("ann", "join", role="adventurer")
        for force in forces.split():
            script.play(force, "join", role="force")
        if phase != "setup":
            script.play("ann", "begin", origin="Leeds", destination="Petra")
        if card := {"failure": "AS", "obstacle": "AH"}.get(phase):
            script.play("mc", "draw", card)
        assert script.see("phase") == phase
        return script

    return make
