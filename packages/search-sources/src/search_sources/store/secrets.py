"""Find and mask the secrets that earlier versions stored."""

from sqlite_utils import Database

from hermes_search_core import StoreError

from ..record.masking import masked, record_holds_secret
from . import fulltext, json_files, rows
from .database import truncate_wal, use, writing

_FOLDERS = (json_files.OLD, json_files.WAITING)


def with_secrets() -> set[str]:
    """The ids of the records that hold one, in the database or in a file."""
    in_files = {one for folder in _FOLDERS for one in json_files.with_secrets(folder)}
    return _in_database() | in_files


def mask_all() -> int:
    """Returns how many records changed."""
    in_files = set()
    try:
        for folder in _FOLDERS:
            json_files.remove_drafts(folder)
            for record_id in json_files.with_secrets(folder):
                json_files.rewrite(folder, record_id)
                in_files.add(record_id)
    except OSError as error:
        raise StoreError(f"A record's file cannot be masked: {error.strerror}.") from error
    ids = _in_database()

    def rewrite(db: Database) -> None:
        with writing(db):
            for record_id in ids:
                for record in rows.records(db, "WHERE id = ?", [record_id]):
                    rows.update_texts(db, masked(record))
            # Even if no record changed: the index keeps the words of expired ones for a while.
            fulltext.empty(db)
        db.execute("VACUUM")
        truncate_wal(db)

    use(rewrite)
    return len(ids | in_files)


def _in_database() -> set[str]:
    records = use(lambda db: rows.records(db, "", []))
    return {record["id"] for record in records if record_holds_secret(record)}
