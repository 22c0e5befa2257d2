"""Keep a forgotten message hidden when an import stores it under another conversation."""

from collections import defaultdict

from ..forgetting import Tombstone, Tombstones, digest_of_key


class ForgottenKeys:
    """Raises StoreError, as the tombstones do."""

    def __init__(self, tombstones: Tombstones) -> None:
        self._tombstones = tombstones
        self._by_digest: dict[str, list[Tombstone]] = defaultdict(list)
        self._written = set(tombstones.all())
        for each in self._written:
            self._by_digest[each.digest].append(each)

    def follow(self, key: bytes, session: str) -> None:
        """Call it before the message is stored. Undoing the original undoes this too."""
        wanted = {
            # What holds a message of a forgotten conversation is a branch of it.
            each._replace(session_id=session, digest=each.digest if each.is_of_message else "")
            for each in self._by_digest.get(digest_of_key(key), ())
        }
        if missing := wanted - self._written:
            self._tombstones.add(missing)
            self._written |= missing
