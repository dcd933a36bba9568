"""What the database holds. A change here needs a migration, and a new `REVISION`."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

REVISION = "0006"
VERSION_TABLE = "facedown_version"
SILENCE = timedelta(seconds=6)
"""A process that has said nothing for this long is taken to be gone, with its seats."""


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

# The columns of these two are in the order of `Recipient` and `Alert`, in alerts.py.
recipients = Table(
    "recipients",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Text, primary_key=True),
    Column("since", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("host", Text, nullable=False),
    Column("url", Text, nullable=False),
    Column("p256dh", Text, nullable=False),
    Column("auth", Text, nullable=False),
    Column("language", Text, nullable=False),
    Column("site", Text, nullable=False),
    Column("seen", Double, nullable=False),
    Column("told", Double, nullable=False),
    Column("resting", Double, nullable=False),
    Column("failures", Integer, nullable=False),
)

alerts = Table(
    "alerts",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("seat", Text, primary_key=True),
    Column("entry", Integer, primary_key=True, autoincrement=False),
    Column("reason", Text, primary_key=True),
    Column("written", Double, nullable=False),
    ForeignKeyConstraint(
        ["table_id", "seat"], ["recipients.table_id", "recipients.seat"], ondelete="CASCADE"
    ),
)

# The columns are in the order of `Holding`, in holdings.py.
holdings = Table(
    "holdings",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("hash", Text, primary_key=True),
    Column("browser", Text, primary_key=True),
    Column("sealed", Text, nullable=False),
    Column("given", Boolean, nullable=False),
    Column("since", Double, nullable=False),
    Index("holdings_by_browser", "browser", "table_id"),
)

# The last entry of the story that each seat has been shown.
bookmarks = Table(
    "bookmarks",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("seat", Text, primary_key=True),
    Column("entry", Integer, nullable=False),
)

# The columns are in the order of `Picture`, in pictures.py. SQLite reads a row from its start, so
# the long ones come last.
pictures = Table(
    "pictures",
    metadata,
    Column("table_id", Text, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    Column("id", Text, primary_key=True),
    Column("seat", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("entry", Integer),
    Column("size", Integer, nullable=False),
    Column("small", LargeBinary, nullable=False),
    Column("large", LargeBinary, nullable=False),
)

# Calls to a language model, by day since 1970. The row with no table counts them all.
model_calls = Table(
    "model_calls",
    metadata,
    Column("day", Integer, primary_key=True, autoincrement=False),
    Column("table_id", Text, primary_key=True),
    Column("calls", Integer, nullable=False),
    Column("moment", Integer, nullable=False),
    Column("until", Double, nullable=False),
)

# Secrets that every process must share, and that must outlive a restart.
server_keys = Table(
    "server_keys",
    metadata,
    Column("name", Text, primary_key=True),
    Column("secret", Text, nullable=False),
)
