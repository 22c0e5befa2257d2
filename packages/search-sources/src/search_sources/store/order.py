"""The order of records: by their time stamps, unless a wrong clock put one in the future."""

import time

from sqlite_utils import Database


def newest_first(db: Database) -> str:
    return f"ORDER BY {place(db)} DESC, number DESC"


def oldest_first(db: Database) -> str:
    return f"ORDER BY {place(db)}, number"


def place(db: Database) -> str:
    """An expression for the time at which a record is placed."""
    now = time.time()
    if not db.execute("SELECT 1 FROM records WHERE created > ? LIMIT 1", [now]).fetchall():
        return "created"
    # Such a record follows those that were written before it, as 0.2.0's files all were.
    places, latest = {}, 0
    query = "SELECT number, created FROM records ORDER BY imported DESC, number"
    for number, created in db.execute(query):
        if created > now:
            places[number] = latest
        else:
            latest = max(latest, created)
    db.conn.create_function("place_of", 1, places.get)
    return "coalesce(place_of(number), created)"
