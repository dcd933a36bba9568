"""Alembic's way in. `facedown.storage.migrate` hands it a connection, inside a transaction."""

from alembic import context

from facedown.storage.schema import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
