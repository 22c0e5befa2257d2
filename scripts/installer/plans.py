"""Decide the steps of an install or an uninstall. Nothing changes until a step is run."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from release.bundle import DESKTOP_PLUGIN
from release.manifest import is_bundle, read_field
from release.packages import CORE, Package, ReleaseError

from . import folders
from .earlier import Earlier, find_earlier
from .hermes import Hermes


@dataclass(frozen=True)
class Step:
    summary: str
    run: Callable[[], object]


@dataclass
class Plan:
    hermes: Hermes
    steps: list[Step] = field(default_factory=list)
    plugins: list[Package] = field(default_factory=list)
    """Those that the steps install or remove."""
    notes: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    """What was left out or went wrong, without stopping the rest."""
    _keeps_config: bool = False

    def add(self, summary: str, action: Callable[..., object], *arguments: object) -> None:
        self.steps.append(Step(summary, partial(action, *arguments)))

    def change_config(
        self, summary: str, action: Callable[..., object], *arguments: object
    ) -> None:
        config = self.hermes.config
        if config.is_file() and not self._keeps_config:
            copy = config.with_name(f"{config.name}.{folders.time_stamp()}.bak")
            why = "as Hermes may drop its comments"
            self.add(f"Copy {config} to {copy.name}, {why}", shutil.copy2, config, copy)
        self._keeps_config = True
        self.add(summary, action, *arguments)

    def disable(self, name: str) -> None:
        self.change_config(f"Disable {name}", self.hermes.run, "plugins", "disable", name)

    def set_up(self, summary: str, plugin: Package, *options: str, otherwise: str) -> None:
        def attempt() -> None:
            try:
                self.hermes.run_plugin(plugin, "setup", *options)
            except ReleaseError as error:
                cause = str(error).splitlines()[-1]
                self.failures.append(f'"{summary}" failed ({cause}). {otherwise}')

        self.add(summary, attempt)

    def move_aside(self, folder: Path) -> None:
        target = folders.backup_place(folder)
        self.add(f"Move {folder} to {target}", folders.move, folder, target)

    def remove_packages(self, plugins: list[Package]) -> None:
        names = [plugin.name for plugin in plugins if self.hermes.has_package(plugin)]
        if not names or self.hermes.environment is None:
            return
        if set(self.hermes.environment.ours) - set(names) == {CORE}:
            names.append(CORE)
        if self.hermes.pip is None:
            self.notes.append(f"Remove the packages {', '.join(names)} from Hermes's Python.")
        else:
            self.add(f"Remove the packages {', '.join(names)}", self.hermes.pip.uninstall, names)


def choose_method(hermes: Hermes, wanted: str | None) -> str:
    if wanted == "pip" and hermes.pip is None:
        why = "manages its own" if hermes.is_managed else "has no writable, known"
        raise ReleaseError(f"This Hermes {why} Python environment. Use --method bundle.")
    return wanted or ("pip" if hermes.pip else "bundle")


def plan_install(
    hermes: Hermes, plugins: list[Package], method: str | None, switch: bool, staging: Path
) -> Plan:
    plan, default = Plan(hermes), choose_method(hermes, method)
    earlier = {plugin: find_earlier(hermes, plugin) for plugin in plugins}
    for plugin in plugins:
        if refusal := _refusal(hermes, plugin, earlier[plugin], switch):
            plan.failures.append(f"{plugin.name} is not installed: {refusal}")
        else:
            plan.plugins.append(plugin)
    # Without a choice, an upgrade keeps the form that the plugin has.
    bundles = [
        plugin
        for plugin in plan.plugins
        if default == "bundle" or (method is None and is_bundle(hermes.folder(plugin)))
    ]
    # What can fail for want of a network or a build comes before any change to the home.
    _prepare_bundles(plan, bundles, staging)
    packages = [plugin for plugin in plan.plugins if plugin not in bundles]
    if packages and hermes.pip:
        packages.insert(0, packages[0].core)
        names = ", ".join(f"{package.name} {package.version}" for package in packages)
        plan.add(f"Install the packages {names}", hermes.pip.install_packages, packages)
    for plugin in plan.plugins:
        bundle = staging / plugin.name if plugin in bundles else None
        _activate(plan, plugin, earlier[plugin], bundle)
    plan.remove_packages(bundles)
    replaced = [plugin.name for plugin in bundles if hermes.has_package(plugin)]
    if replaced and any(hermes.root.glob("profiles/*")):
        plan.notes.append(f"Other profiles that used {', '.join(replaced)} need an install too.")
    return plan


def plan_snow_search(plan: Plan, *, has_models: bool) -> None:
    """Last, as the download is long, and everything else works without it."""

    def set_up(plugin: Package) -> None:
        options = [] if has_models else ["--no-models"]
        if not plan.hermes.show_plugin(plugin, "setup", *options):
            plan.notes.append(
                "snow-search searches by words, but its set-up did not finish. "
                "Run `hermes snow-search setup` to try again."
            )

    for plugin in plan.plugins:
        if plugin.name == "snow-search":
            models = ", and download its models (--no-models leaves them out)" * has_models
            plan.add(f"Set up snow-search{models}", set_up, plugin)


def plan_uninstall(hermes: Hermes, plugins: list[Package]) -> Plan:
    plan = Plan(hermes)
    for plugin in plugins:
        folder = hermes.folder(plugin)
        if not is_bundle(folder) and not hermes.has_package(plugin):
            plan.notes.append(f"{plugin.name} was not installed.")
            continue
        plan.plugins.append(plugin)
        if (plugin.source / "bridge.py").is_file():
            by_hand = f"Delete {hermes.root / 'desktop-plugins' / plugin.name} if it is there."
            plan.set_up(f"Undo the set-up of {plugin.name}", plugin, "--undo", otherwise=by_hand)
        if plugin.name in hermes.enabled:
            plan.disable(plugin.name)
        if is_bundle(folder):
            plan.add(f"Remove {folder}", folders.remove, folder)
    plan.remove_packages(plan.plugins)
    return plan


def _refusal(hermes: Hermes, plugin: Package, earlier: Earlier, switch: bool) -> str | None:
    if earlier.distribution:
        return (
            f"the earlier plugin is the package {earlier.distribution}, which has the same id. To "
            "switch, uninstall that from Hermes's Python, and run this again."
        )
    if earlier and not switch:
        return (
            f"the earlier plugin is there ({earlier}). To switch, read docs/moving/{plugin.name}.md"
            " and run this again with --switch, which sets it aside and deletes nothing."
        )
    if is_bundle(hermes.folder(plugin)) and (hermes.folder(plugin) / ".git").exists():
        return f"it is a git checkout. Run `hermes plugins update {plugin.name}` instead."
    return None


def _prepare_bundles(plan: Plan, plugins: list[Package], staging: Path) -> None:
    hermes = plan.hermes
    for plugin in plugins:
        summary = f"Build the bundle of {plugin.name} {plugin.version}"
        plan.add(summary, folders.build, hermes, plugin, staging)
    needed = list(dict.fromkeys(line for plugin in plugins for line in plugin.third_party))
    if needed and hermes.pip:
        plan.add("Install what the bundles depend on", hermes.pip.install, needed)
    elif needed and not hermes.is_managed:
        quoted = " ".join(f'"{line}"' for line in needed)
        plan.notes.append(f"This Hermes installs no dependencies. Its Python needs: {quoted}")


def _activate(plan: Plan, plugin: Package, earlier: Earlier, bundle: Path | None) -> None:
    hermes, folder = plan.hermes, plan.hermes.folder(plugin)
    for name in earlier.enabled:
        plan.disable(name)
    for other in earlier.folders:
        plan.move_aside(other)
    if bundle is not None:
        if folder.exists() and not is_bundle(folder) and folder not in earlier.folders:
            plan.move_aside(folder)
        plan.add(f"Write {folder}", folders.place, bundle, folder)
    elif is_bundle(folder):
        plan.add(f"Remove {folder}, which the package replaces", folders.remove, folder)
    is_enabled = plugin.name in hermes.enabled
    if hermes.is_managed and not (is_enabled and _has_same_dependencies(folder, plugin)):
        summary = f"Enable {plugin.name}, and have Hermes prepare its dependencies"
        plan.change_config(summary, hermes.enable, plugin)
    elif not is_enabled:
        plan.change_config(f"Enable {plugin.name}", hermes.enable, plugin)
    if plugin.name == DESKTOP_PLUGIN:
        by_hand = f"Mend that, and run `hermes {plugin.name} setup`."
        plan.set_up(f"Set up {plugin.name} for Desktop", plugin, otherwise=by_hand)


def _has_same_dependencies(folder: Path, plugin: Package) -> bool:
    return is_bundle(folder) and read_field(folder, "python_dependencies") == plugin.third_party
