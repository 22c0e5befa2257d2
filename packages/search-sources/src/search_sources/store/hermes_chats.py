"""Which conversations Hermes still has. Its database is only read."""

import sqlite3
from contextlib import closing

from hermes_search_core import StoreError, hermes_home, read_only_address


def session_ids() -> set[str]:
    """Raises StoreError if they cannot be known, which is not the same as there being none."""
    address = read_only_address(hermes_home() / "state.db")
    try:
        with closing(sqlite3.connect(address, uri=True)) as connection:
            return {one for (one,) in connection.execute("SELECT id FROM sessions")}
    except sqlite3.Error as error:
        message = f"Hermes's state.db cannot be read ({error}), so nothing was forgotten."
        raise StoreError(message) from error
