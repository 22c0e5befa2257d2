"""A history's vectors, as Hermes's process sees them. All searches of the history share this."""

from collections.abc import Sequence
from hashlib import blake2b
from weakref import WeakKeyDictionary

from ...meaning import Meaning, Neighbour, Status, Wanted
from ...settings import Settings
from ...types import Request, Viewer
from ..hermes.conversations import Conversations
from ..hermes.view import View
from ..location import Location
from ..rules import Rules

_FEED = ".chats.vectors.feed:feed"
_CATCH_UP_SECONDS = 1.5


class Vectors:
    def __init__(self, location: Location, rules: Rules) -> None:
        self._location, self._rules = location, rules
        self._changed = WeakKeyDictionary[Conversations, set[str]]()
        self._editions = WeakKeyDictionary[Conversations, str]()
        self._in_use: Meaning | None = None

    def is_kept(self, settings: Settings) -> bool:
        """Whether they follow the history even while nobody asks."""
        is_begun = settings.deep_search_load_mode == "startup" or self._location.vectors.is_dir()
        return settings.reads_messages and is_begun and self._meaning(settings).is_set_up

    def follow(self, view: View, settings: Settings) -> bool:
        """Start to embed what is new. True if some of that is outside the asking conversation."""
        conversations = view.conversations
        if is_unknown := conversations not in self._changed:
            self._changed[conversations] = conversations.watch()
        changed = self._changed[conversations]
        if is_unknown or changed:
            self._editions[conversations] = _edition_of(conversations)
        # Only reading a conversation shows whether it was edited.
        doubted = conversations.doubted if is_unknown else conversations.doubted & changed
        place = self._location._asdict() | {"home": str(self._location.home.absolute())}
        self._in_use = self._meaning(settings)
        self._in_use.build(
            _FEED,
            place,
            self._rules._asdict(),
            sorted(doubted),
            edition=self._editions[conversations],
            is_urgent=bool(doubted & changed),
        )
        has_news = is_unknown or bool(changed - view.asking_turn.keys())
        changed.clear()
        return has_news

    def nearest(
        self, request: Request, parts: Sequence[Wanted], *, has_news: bool
    ) -> tuple[list[Neighbour], list[str]]:
        """With a warning if much is still to be embedded. Raises SearchError."""
        meaning = self._meaning(request.viewer.profile.settings)
        if has_news and meaning.status().progress in (0, 1):  # a long build is not worth a wait
            meaning.wait_for_build(_CATCH_UP_SECONDS)
        status = meaning.status()
        warning = ""
        if status.state == "unavailable":
            warning = f"Newer messages may not be found by meaning. {status.reason}"
        elif status.progress < 1:
            share = int(status.progress * 100)
            warning = f"Only about {share}% of the history can be found by meaning so far."
        return meaning.nearest(request.asked, parts), [warning] * bool(warning)

    def report(self, viewer: Viewer) -> dict[str, object]:
        settings = viewer.profile.settings
        status = self._meaning(settings).status()
        if status.state == "building" and not settings.reads_messages:
            status = Status("ready", "Messages are not searched.", 1.0)
        elif status.state == "building" and not self.is_kept(settings):
            status = Status("off", "The history will be embedded at the first question.")
        shown: dict[str, object] = {"state": status.state, "progress": round(status.progress, 3)}
        if status.reason:
            shown["reason"] = status.reason
        if status.bytes and viewer.access.is_owner:
            shown["size_mb"] = round(status.bytes / 2**20, 2)
        return shown

    def remove_unless_kept(self, settings: Settings) -> None:
        """Vectors that nothing keeps up would outlive their text."""
        if not self.is_kept(settings):
            self._meaning(settings).clear()

    def close(self, *, lets_work_go_on: bool) -> None:
        if self._in_use:
            self._in_use.close(lets_work_go_on=lets_work_go_on)

    def _meaning(self, settings: Settings) -> Meaning:
        return Meaning(self._location.vectors, settings)


def _edition_of(conversations: Conversations) -> str:
    """The same in every process, until there is something to embed or to take out."""
    searched = [
        (name, tally.rows, tally.inactive, tally.checksum, tally.last_id)
        for name, tally in conversations.tallies.items()
        if name in conversations.sessions and name not in conversations.unsearched
    ]
    forgotten = [(name, sorted(each)) for name, each in conversations.forgotten.digests.items()]
    state = repr((sorted(searched), sorted(forgotten), conversations.rules))
    return blake2b(state.encode(), digest_size=8).hexdigest()
