"""Every check and build. `scripts/test` runs the default sessions; `scripts/test -l` lists all."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nox

sys.path.insert(0, str(Path(__file__).with_name("scripts")))

from release.environments import copy_environment
from release.packages import CORE, Package, plugins
from release.tags import oldest_core

nox.options.default_venv_backend = "uv|virtualenv"
nox.options.envdir = ".work/nox"
nox.options.reuse_venv = "yes"
nox.options.allow_parallel = True

PLUGINS = plugins()
PACKAGES = sorted([CORE, *PLUGINS])
PYTHONS = nox.project.python_versions(nox.project.load_toml(f"packages/{CORE}/pyproject.toml"))
# Hermes 0.19.0 does not install on Python 3.14.
HOST_PYTHON = None if sys.version_info < (3, 14) else "3.13"
NO_SKIP = os.environ.get("HERMES_SEARCH_NO_SKIP") == "1"
# Compiled once, and not again by each Hermes process that a test starts.
COMPILED = {"UV_COMPILE_BYTECODE": "1"}
MEANING = Package("snow-search").project["optional-dependencies"]["meaning"]


def newest_python() -> str:
    found = [version for version in PYTHONS if has_python(version)]
    return PYTHONS[-1] if NO_SKIP or not found else found[-1]


def has_python(version: str) -> bool:
    """Running it is the test, since pyenv leaves a name on PATH for versions that are off."""
    if version == f"{sys.version_info.major}.{sys.version_info.minor}":
        return True
    program = shutil.which(f"python{version}")
    return (
        bool(program) and subprocess.call([str(program), "-c", ""], stderr=subprocess.DEVNULL) == 0
    )


# The longest come first, so that a parallel run ends with short ones.
nox.options.sessions = [
    "turns",
    "desktop",
    "meaning",
    "installs",
    f"tests-{newest_python()}",
    "oldest",
    "types",
    "lint",
    "build",
    "bundle",
]
nox.options.error_on_missing_interpreters = NO_SKIP


def group(name: str, folder: str = ".") -> tuple[str, ...]:
    return nox.project.dependency_groups(nox.project.load_toml(f"{folder}/pyproject.toml"), name)


def editable(*packages: str) -> list[str]:
    return [f"--editable=packages/{package}" for package in dict.fromkeys(packages)]


def install_with_hermes(session: nox.Session, *more: str) -> None:
    session.install("-q", *group("host"), *editable(*PACKAGES), *more, env=COMPILED)


def run_script(session: nox.Session, module: str, *arguments: str) -> None:
    session.run("python", "-m", f"release.{module}", *arguments, env={"PYTHONPATH": "scripts"})


def install_for_models(session: nox.Session) -> None:
    session.install("-q", *Package(CORE).project["dependencies"])


def run_package_tests(session: nox.Session, package: str) -> None:
    session.chdir(f"packages/{package}")
    session.run("pytest", "-q", "-p", "no:cacheprovider", *session.posargs)


def npm(session: nox.Session, *arguments: str) -> None:
    if shutil.which("npm") is None:
        stop = session.error if NO_SKIP else session.skip
        stop("install Node.js 20 or later to check the Desktop half and run its browser tests")
    with session.chdir("desktop"):
        session.run("npm", *arguments, external=True)


def prepare_desktop(session: nox.Session) -> None:
    npm(session, "ci", "--no-audit", "--no-fund")
    npm(session, "run", "build:host")
    install_with_hermes(session, *group("test"), "-r", "desktop/requirements.txt")


@nox.session(python=HOST_PYTHON)
def turns(session: nox.Session) -> None:
    """Whole turns, stores and commands in a real Hermes: 0.19.0, or $HERMES_SEARCH_PYTHON's."""
    install_with_hermes(session, *group("test"), *group("packaging"))
    if other := os.environ.get("HERMES_SEARCH_PYTHON"):
        copy = str(copy_environment(other, Path(session.create_tmp()).resolve() / "hermes"))
        session.run("uv", "pip", "install", "-q", "-p", copy, *editable(*PACKAGES), env=COMPILED)
        session.env["HERMES_SEARCH_PYTHON"] = copy
    session.run("pytest", "-q", "-m", "not installs", "--ignore=tests/meaning", *session.posargs)


@nox.session(python=HOST_PYTHON)
def meaning(session: nox.Session) -> None:
    """Search by meaning, with tiny models and with the default ones, which it downloads once."""
    install_with_hermes(session, *group("test"), *MEANING)
    session.run("pytest", "-q", *(session.posargs or ["tests/meaning"]))


@nox.session(python=HOST_PYTHON)
def installs(session: nox.Session) -> None:
    """Each way to install, in copies of a Hermes that has none of our packages."""
    session.install("-q", *group("host"), *group("test"), *group("tools"), env=COMPILED)
    session.run("pytest", "-q", "-m", "installs", *(session.posargs or ["tests/release"]))


@nox.session(python=HOST_PYTHON)
def desktop(session: nox.Session) -> None:
    """The Desktop half: types, lint, a fresh plugin.js, and tests in a browser."""
    prepare_desktop(session)
    npm(session, "run", "check")
    session.run("pytest", "-q", "desktop/tests", *session.posargs)


@nox.session(python=PYTHONS, download_python="never")
@nox.parametrize("package", PACKAGES, ids=PACKAGES)
def tests(session: nox.Session, package: str) -> None:
    """One package's tests, with only its declared dependencies and without Hermes."""
    needed = [*Package(package).third_party, *group("test", f"packages/{package}")]
    session.install("-q", *editable(CORE, package), *needed)
    run_package_tests(session, package)


@nox.session(python=PYTHONS[0], venv_backend="uv", reuse_venv=False, download_python="never")
@nox.parametrize("package", PACKAGES, ids=PACKAGES)
def oldest(session: nox.Session, package: str) -> None:
    """One package's tests, with the oldest Python, core and dependencies that it accepts."""
    ours = [f"packages/{package}", *([] if package == CORE else [oldest_core(Package(package))])]
    session.install(
        "-q",
        "--no-sources",
        "--resolution=lowest-direct",
        *(f"--refresh-package={name}" for name in (CORE, package)),
        *ours,
        *Package(package).third_party,
        *group("test", f"packages/{package}"),
    )
    run_package_tests(session, package)


@nox.session
def lint(session: nox.Session) -> None:
    """Ruff, the import contracts, fresh references, and the workflows."""
    session.install("-q", *group("lint"), *editable(*PACKAGES))
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports", "--no-cache")
    run_script(session, "reference", "--check")
    if shutil.which("actionlint"):
        session.run("actionlint", *Path(".github/workflows").glob("*.yml"), external=True)
    else:
        (session.error if NO_SKIP else session.warn)("install actionlint to check the workflows")


@nox.session(python=HOST_PYTHON)
def types(session: nox.Session) -> None:
    """Strict mypy, on everything but tests."""
    install_with_hermes(session, *group("types"), *MEANING, "-r", "desktop/requirements.txt")
    session.run("mypy")


@nox.session
def build(session: nox.Session) -> None:
    """Build each package's sdist, and its wheel from that, into dist/."""
    session.install("-q", *group("build"))
    for package in session.posargs or PACKAGES:
        output = f"dist/{package}"
        shutil.rmtree(output, ignore_errors=True)
        session.run("uv", "build", "-q", "--no-sources", f"packages/{package}", "-o", output)
        session.run("twine", "check", "--strict", f"{output}/*")


@nox.session
def bundle(session: nox.Session) -> None:
    """Build a Hermes plugin directory for each plugin, or those named, into build/bundles/."""
    install_for_models(session)
    run_script(session, "bundle", "build/bundles", *session.posargs)


@nox.session(default=False)
def reference(session: nox.Session) -> None:
    """Write docs/reference.md and each tool_schema.json from the models."""
    install_for_models(session)
    run_script(session, "reference")


@nox.session(python=HOST_PYTHON, default=False, allow_parallel=False)
def demo(session: nox.Session) -> None:
    """A tour in a real Hermes. `scripts/demo` runs this."""
    install_with_hermes(session, *MEANING * ("--meaning" in session.posargs))
    session.run("python", "-m", "demo", *session.posargs, log=False)


@nox.session(python=HOST_PYTHON, default=False, allow_parallel=False)
def benchmarks(session: nox.Session) -> None:
    """Run every benchmark, or the one named, with its options."""
    prepare_desktop(session)
    session.install("-q", *MEANING)
    session.run("python", "-m", "benchmarks", *session.posargs)


@nox.session(python=HOST_PYTHON, default=False, allow_parallel=False)
def screenshots(session: nox.Session) -> None:
    """Make the pictures in docs/images."""
    prepare_desktop(session)
    session.run("python", "-m", "desktop.screenshots")
