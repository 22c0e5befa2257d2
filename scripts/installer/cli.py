"""The command line of `scripts/install`."""

import argparse
import io
import sys
import tempfile
from pathlib import Path

from release.packages import Package, ReleaseError, plugins

from .advice import after_install, after_uninstall, first_try
from .hermes import Hermes
from .plans import plan_install, plan_snow_search, plan_uninstall


def main(argv: list[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    options, chosen = parse_command(argv)
    try:
        with tempfile.TemporaryDirectory() as staging:
            return _carry_out(options, chosen, Path(staging))
    except (ReleaseError, OSError) as error:
        print(f"\n{error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nStopped. Run this again to finish.", file=sys.stderr)
        return 130


def parse_command(argv: list[str] | None) -> tuple[argparse.Namespace, list[Package]]:
    known = plugins()
    parser = argparse.ArgumentParser(
        prog="scripts/install",
        description="Install, enable and set up plugins in your Hermes. Run it again to upgrade.",
    )
    add = parser.add_argument
    add("plugins", nargs="*", metavar="PLUGIN", help=f"{', '.join(known)}; by default, all")
    add("-n", "--dry-run", action="store_true", help="say what would be done, and do nothing")
    add("--uninstall", action="store_true", help="remove the plugins; keep data and settings")
    add("--switch", action="store_true", help="set aside an earlier plugin that is in the way")
    add("--no-models", action="store_true", help="download no models for search by meaning")
    add("--method", choices=["pip", "bundle"], help="by default, what suits your Hermes")
    add("--hermes", metavar="PATH", help="Hermes's command or Python, if not the one on PATH")
    add("-p", "--profile", metavar="NAME", help="a Hermes profile, if not the active one")
    options = parser.parse_intermixed_args(argv)
    if unknown := set(options.plugins) - set(known):
        parser.error(f"there is no plugin {min(unknown)}; choose from {', '.join(known)}")
    if options.uninstall and (options.switch or options.method):
        parser.error("--uninstall takes neither --switch nor --method")
    return options, [known[name] for name in dict.fromkeys(options.plugins or known)]


def _carry_out(options: argparse.Namespace, chosen: list[Package], staging: Path) -> int:
    hermes = Hermes(options.hermes, options.profile)
    print(f"Hermes: {' '.join(hermes.command)}\nHome:   {hermes.home}")
    hermes.require_sound_config()
    if options.uninstall:
        plan = plan_uninstall(hermes, chosen)
    else:
        plan = plan_install(hermes, chosen, options.method, options.switch, staging)
        plan_snow_search(plan, has_models=not options.no_models)
    if plan.steps:
        print("\nA dry run. The steps would be:" if options.dry_run else "\nSteps:")
    for step in plan.steps:
        print(f"- {step.summary}")
        if not options.dry_run:
            step.run()
    advice = after_uninstall(plan) if options.uninstall else after_install(plan, options.dry_run)
    if left := [*plan.failures, *plan.notes, *advice]:
        is_done = plan.steps and not options.dry_run and not plan.failures
        print(f"\n{'Done. ' if is_done else ''}Left for you:")
        print(*(f"- {line}" for line in left), sep="\n")
    if plan.plugins and not (options.uninstall or options.dry_run):
        print(f"\n{first_try(plan)}")
    return 1 if plan.failures else 0
