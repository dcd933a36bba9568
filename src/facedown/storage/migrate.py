"""Telling whose database this is, and bringing one of ours up to date."""

from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, column, inspect, select, table

from facedown.storage.errors import StorageError
from facedown.storage.schema import REVISION, VERSION_TABLE, metadata

MIGRATIONS = Path(__file__).parent / "migrations"


def revision(connection: Connection, location: str) -> str | None:
    """The revision of a database that this release can use, or None for an empty one."""
    names = inspect(connection).get_table_names()
    if not names:
        return None
    versions = select(table(VERSION_TABLE, column("version_num")))
    found = connection.scalar(versions) if VERSION_TABLE in names else None
    if found is None:
        raise StorageError(
            f"The database at {location} belongs to another program, so it was left as it is. "
            "Give Facedown one of its own."
        )
    refuse_newer(str(found), location)
    return str(found)


def refuse_newer(found: str, location: str) -> None:
    if found > REVISION:
        raise StorageError(
            f"The database at {location} was written by a newer release of Facedown, so it was "
            "left as it is. Upgrade Facedown to use it."
        )


def is_current(found: str | None) -> bool:
    return found == REVISION


def upgrade(connection: Connection) -> None:
    if inspect(connection).has_table(VERSION_TABLE):
        run_migrations(connection)
    else:
        _create(connection)


def _create(connection: Connection) -> None:
    """What the migrations would build from nothing, as a test proves."""
    metadata.create_all(connection)
    versions = Table(VERSION_TABLE, MetaData(), Column("version_num", String(32), primary_key=True))
    versions.create(connection)
    connection.execute(versions.insert().values(version_num=REVISION))


def run_migrations(connection: Connection) -> None:
    # Alembic takes megabytes and a sixth of a start, so it comes only when there is work for it.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    try:
        command.upgrade(config, REVISION)
    except CommandError as error:
        raise StorageError(f"The database could not be upgraded: {error}.") from None
