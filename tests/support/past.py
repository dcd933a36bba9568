"""Stories that were written a while ago."""

from datetime import datetime

from facedown.storage.schema import log


def backdate(server, table, when, start=0):
    """Date a table's moves from `start` on. `when` is Unix seconds, or a time in ISO 8601."""
    at = datetime.fromisoformat(when).timestamp() if isinstance(when, str) else when
    moves = log.update().where(log.c.table_id == table.code, log.c.seq >= start)
    server.run(server.store.change(lambda db: db.execute(moves.values(at=int(at))).rowcount))
    server.forget()
