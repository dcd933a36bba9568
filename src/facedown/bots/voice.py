"""Who puts a bot's plan into words. Unless the host has a language model, the pack already has."""

from facedown.bots.plan import Plan
from facedown.tables.table import Table


class Voice:
    """The pack's own, which has nothing to do. `voice.Speaker` is the other."""

    def kept(self, table: Table) -> Plan | None:
        """The plan that it has begun on, if there has been only talk since."""
        return None

    def begin(self, table: Table, plan: Plan) -> None:
        """Start on words for a plan that is good at this version. It must not wait."""

    async def words(self, table: Table, plan: Plan) -> str | None:
        """What to say in place of the pack's words, if anything."""
        return None

    async def close(self) -> None:
        """Give up all that is being written, and start no more."""
