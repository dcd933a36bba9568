"""What the database holds. A change here needs a migration, and a new `REVISION`."""

from typing import NamedTuple

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    DateTime,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
)

REVISION = "0001"
VERSION_TABLE = "facedown_version"


class Row(NamedTuple):
    """One move, in its place in a table's log. Row 0 opens the table."""

    table: str
    seq: int
    at: int
    """Unix seconds."""
    game: str
    request: str | None
    body: str
    """JSON, which storage never looks into."""
    snapshot: str | None = None
    """A cache of the game after this move, on a few rows. It can be thrown away."""


class Listed(NamedTuple):
    """What an operator is shown of a table."""

    table: str
    game: str
    opened: int
    played: int
    moves: int


metadata = MetaData()

tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("opened", BigInteger, nullable=False),
)

# The columns are in the order of `Row`.
log = Table(
    "log",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("at", BigInteger, nullable=False),
    Column("game", Text, nullable=False),
    Column("request", Text),
    Column("body", Text, nullable=False),
    Column("snapshot", Text),
)

# Which seats each process has connected, where several share the database.
presence = Table(
    "presence",
    metadata,
    Column("process", Text, primary_key=True),
    Column("heard", DateTime(timezone=True), nullable=False),
    Column("seats", JSON, nullable=False),
)
