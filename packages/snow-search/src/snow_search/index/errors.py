"""Apart from the rest, so that it imports where Tantivy is not installed."""


class DamagedIndexError(Exception):
    """The index's files cannot be trusted. It has to be built again."""
