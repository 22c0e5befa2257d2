"""What is left for the user to do."""

from collections.abc import Iterator

from release.packages import ROOT, Package, ReleaseError

from .earlier import find_rivals, other_plugins
from .folders import BACKUPS
from .hermes import Hermes
from .plans import Plan

_X_KEY, _X_ADDRESS = "GROK_X_SEARCH_API_KEY", "grok_x_search.base_url"
_RESTART = (
    "Restart Hermes when it suits you: open chats, Desktop, and a gateway "
    "(`hermes gateway restart`)."
)


def after_install(plan: Plan, dry_run: bool) -> Iterator[str]:
    hermes = plan.hermes
    for plugin in plan.plugins:
        if plugin.name == "grok-x-search":
            yield from _x_search_needs(hermes, plugin, dry_run)
        elif plugin.name == "snow-search":
            yield (
                "If other people talk to this Hermes, name your own accounts in "
                "plugins.snow-search.owners, so that only you can search everything."
            )
            yield (
                f"For Recall in a Desktop on another machine, copy {plugin.source / 'desktop'} to "
                "desktop-plugins/snow-search in the Hermes home there."
            )
        elif plugin.name == "search-sources":
            yield (
                f"If Desktop runs on another machine, copy {ROOT / 'desktop' / 'plugin.js'} to "
                "desktop-plugins/search-sources/plugin.js in the Hermes home there."
            )
            if hermes.home != hermes.root and not _has_routes(hermes, plugin):
                yield (
                    "If one backend, started in the default profile, serves all your profiles, "
                    "Desktop gets no sources from it until you also run "
                    "`scripts/install search-sources --profile default`."
                )
    if with_panes := [one.name for one in plan.plugins if (one.source / "bridge.py").is_file()]:
        yield (
            f"Desktop may start with the panes of {' and '.join(with_panes)} switched off. "
            "Turn them on under Capabilities > Plugins."
        )
    if plan.plugins:
        yield _RESTART


def first_try(plan: Plan) -> str:
    """One thing that shows the install at work. X search comes last, as it costs money."""
    hermes, names = plan.hermes, {plugin.name for plugin in plan.plugins}
    start = "hermes" if hermes.home == hermes.root else f"hermes -p {hermes.home.name}"
    if "snow-search" in names:
        return f'Try this: {start} snow-search "what did we talk about recently?"'
    if "search-sources" in names:
        return f"Try this: start {start}, ask it to search the web, and then type /sources"
    return f'Try this, which is billed: {start} grok-x-search "What is new?" --handle nasa'


def after_uninstall(plan: Plan) -> Iterator[str]:
    home = plan.hermes.home
    for plugin in plan.plugins:
        if (data := home / "plugin-data" / plugin.name).exists():
            yield f"Your data is kept in {data}."
        for folder, name, _ in other_plugins(home / BACKUPS):
            if name == plugin.name:
                place = plan.hermes.folder(plugin)
                yield f"To have the earlier plugin back, move {folder} to {place}, and enable it."
        for name in sorted(find_rivals(plan.hermes, plugin) - plan.hermes.enabled):
            yield f"To have the earlier plugin back, run `hermes plugins enable {name}`."
    if plan.plugins:
        yield "Your settings and keys are kept."
        yield _RESTART


def _has_routes(hermes: Hermes, plugin: Package) -> bool:
    """Whether a backend started in the default profile would mount the plugin's routes."""
    bridge = hermes.root / "plugins" / plugin.name / "dashboard" / "manifest.json"
    return bridge.is_file() and plugin.name in hermes.in_default_profile().enabled


def _x_search_needs(hermes: Hermes, plugin: Package, dry_run: bool) -> Iterator[str]:
    has_key, has_address = map(hermes.is_set, (_X_KEY, _X_ADDRESS))
    if not has_key:
        yield f"grok-x-search needs {_X_KEY} in {hermes.home / '.env'}."
    if not has_address:
        yield (
            f"grok-x-search needs an address: `hermes config set {_X_ADDRESS} "
            "https://api.x.ai/v1`, or your gateway's."
        )
    if has_key and has_address and not dry_run:
        try:
            hermes.run_plugin(plugin, "doctor")
        except ReleaseError:
            yield "grok-x-search is not ready. `hermes grok-x-search doctor` says why."
