"""Run a command, and turn its failure into one line and an exit status."""

from argparse import Namespace

from hermes_search_core import SearchError, StoreError, report_checks

from .. import install
from . import doctor
from .terminal import say, warn


def dispatch(options: Namespace) -> int:
    try:
        return _run(options)
    except BrokenPipeError:
        return 0  # the reader, such as `head`, has had enough
    except SearchError as error:
        message = error.message
    except OSError as error:
        message = f"{error.filename}: {error.strerror}." if error.filename else str(error)
    warn(message)
    return 1


def _run(options: Namespace) -> int:
    if options.sources_command == "doctor":
        return report_checks(doctor.checks(), as_json=options.json)
    if options.sources_command == "setup":
        for step in install.undo() if options.undo else install.set_up():
            say(step)
        return 0
    if missing := doctor.missing_dependency():
        raise StoreError(missing)
    from . import commands  # only now, since the two above must work without the store

    try:
        commands.COMMANDS[options.sources_command](options)
    finally:
        commands.warn_of_set_aside()
    return 0
