"""`snow-search setup`: prepare what an install cannot bring along. It is safe to repeat."""

import sys
from argparse import Namespace
from collections.abc import Iterator

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn
from rich.prompt import Confirm

from hermes_search_core import SearchError, printable, using_home

from ...meaning import libraries, preparing
from ...meaning.models import Model, chosen_models
from ...meaning.prepared import cache_folder, is_sound
from ...recall import Recall
from ..pane import installing


def run(options: Namespace, recall: Recall) -> int | None:
    if options.words != ["setup"]:
        return None
    console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
    steps = [_set_up_pane] if options.undo else [_set_up_pane, _set_up_meaning]
    succeeded = [step(options, recall, console) for step in steps]
    return 0 if all(succeeded) else 1


def _set_up_pane(options: Namespace, recall: Recall, console: Console) -> bool:
    try:
        with using_home(recall.home):
            for step in installing.remove() if options.undo else installing.install():
                console.print(printable(step))
    except (SearchError, OSError) as error:
        print(f"The Recall pane's files: {printable(str(error))}", file=sys.stderr)
        return False
    return True


def _set_up_meaning(options: Namespace, recall: Recall, console: Console) -> bool:
    if options.no_models or recall.settings.meaning == "off":
        why = "--no-models was given" if options.no_models else "meaning is off"
        console.print(f"No models are downloaded, as {why}.")
        return True
    try:
        models = [model for model in chosen_models(recall.settings) if not is_sound(model)]
        has_libraries = libraries.are_installed()
        if has_libraries:
            models = [preparing.describe(model) for model in models]
        if models or not has_libraries:
            console.print(f"Search by meaning needs these, in {cache_folder()}:")
            console.print(*_needs(models, has_libraries=has_libraries), sep="\n")
            if not _is_agreed(console):
                console.print("Nothing was downloaded. Searching by words works as before.")
                return True
        if not has_libraries:
            with console.status("Installing the libraries"):
                libraries.install()
        for model in models:
            _prepare(preparing.describe(model), console)
    except (SearchError, OSError) as error:
        print(printable(str(error)), file=sys.stderr)
        print("Searching by words works. Run `snow-search setup` to try again.", file=sys.stderr)
        return False
    recall.catch_up()
    console.print("Search by meaning is set up. `snow-search status` shows how far it has read.")
    return True


def _needs(models: list[Model], *, has_libraries: bool) -> Iterator[str]:
    if not has_libraries:
        yield f"- Libraries: {libraries.DOWNLOAD_MB} MB to download, {libraries.DISK_MB} MB on disk"
    for model in models:
        licence = f" ({printable(model.licence)})" if model.licence else ""
        if model.is_local:
            size = "to convert"
        elif model.download_mb is None:
            size = "its size is shown once the libraries are there"
        else:
            size = f"{model.download_mb} MB to download"
        on_disk = f", {model.disk_mb} MB on disk" if model.disk_mb else ""
        yield f"- {model.source}{licence}: {size}{on_disk}"


def _is_agreed(console: Console) -> bool:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return True
    try:
        return Confirm.ask("Go on?", default=True, console=console)
    except EOFError:
        return False


def _prepare(model: Model, console: Console) -> None:
    size = f" ({model.download_mb} MB)" if model.download_mb else ""
    console.print(f"Preparing {model.source}{size}")
    columns = (BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with Progress(*columns, console=console, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=model.download_mb and model.download_mb * 1e6)
        preparing.prepare(model, lambda megabytes: bar.update(task, completed=megabytes * 1e6))
