"""Tables, their logs, and who is connected to which process."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("opened", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "log",
        sa.Column(
            "table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("seq", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("game", sa.Text, nullable=False),
        sa.Column("request", sa.Text),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("snapshot", sa.Text),
    )
    op.create_table(
        "presence",
        sa.Column("process", sa.Text, primary_key=True),
        sa.Column("heard", sa.DateTime(timezone=True), nullable=False),
        sa.Column("seats", sa.JSON, nullable=False),
    )
