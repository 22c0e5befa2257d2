"""What is left for the user to do."""

from collections.abc import Iterator

from release.packages import ROOT, Package, ReleaseError

from .earlier import find_rivals, other_plugins
from .folders import BACKUPS
from .hermes import Hermes
from .plans import Plan

_RESTART = (
    "Restart Hermes when it suits you: open chats, Desktop, and a gateway "
    "(`hermes gateway restart`)."
)


def after_install(plan: Plan, dry_run: bool) -> Iterator[str]:
    hermes = plan.hermes
    for plugin in plan.plugins:
        if plugin.name == "grok-x-search" and (dry_run or not _passes_check(hermes, plugin)):
            yield (
                f"grok-x-search needs GROK_X_SEARCH_API_KEY in {hermes.home / '.env'}, and an "
                "address: `hermes config set grok_x_search.base_url https://api.x.ai/v1`, or your "
                "gateway's. `hermes grok-x-search check` says what is missing."
            )
        elif plugin.name == "snow-search":
            yield (
                "If other people talk to this Hermes, name your own accounts in "
                "plugins.snow-search.owners, so that only you can search everything."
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
    if plan.plugins:
        yield _RESTART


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


def _passes_check(hermes: Hermes, plugin: Package) -> bool:
    try:
        hermes.run_plugin(plugin, "check")
    except ReleaseError:
        return False
    return True
