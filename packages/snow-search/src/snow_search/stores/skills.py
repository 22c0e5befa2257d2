"""The skills that Hermes offers: each SKILL.md, found and filtered by Hermes's rules."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from hermes_search_core import StoreError, fold

from ..types import ALWAYS, Document, Hit, Profile, Request
from .contents import Searchable
from .files import Stamp, Watch, is_settled, read_text
from .front_matter import split_front_matter, words
from .small import SmallStore, section, shown_in

_SKIPPED = frozenset(
    ".git .github .hub .archive .curator_backups .locks .venv venv node_modules site-packages "  # noqa: SIM905
    "__pycache__ .tox .nox .pytest_cache .mypy_cache .ruff_cache".split()
)
_SKIPPED_IN_A_SKILL = _SKIPPED | {"references", "templates", "assets", "scripts"}
_SYSTEMS = {"macos": "darwin", "windows": "win32", "termux": "linux"}
_MAX_DESCRIPTION_CHARS = 1024
_NAMED_STRENGTH = 10.0
_ASKS_FOR_SKILL = re.compile(r"\bskills?\b|技能", re.IGNORECASE | re.ASCII)
_PIECE = re.compile(r"[a-z0-9]+|[^\W_]")
_NAMINGS = (" {} skill ", " skill {} ", " skill called {} ", " skill named {} ", " {} 技 能 ")


class _Skill(NamedTuple):
    name: str
    document: Document
    runs_here: bool
    warning: str | None


class Skills(SmallStore):
    name = "skills"
    called = ("skill", "skills")
    is_personal = False

    def __init__(self) -> None:
        super().__init__()
        self._parsed: dict[tuple[Path, Stamp], _Skill] = {}

    def matches(self, request: Request, searchable: Searchable) -> list[Hit]:
        """Other skills' descriptions may hold a name, and a name may be any word, even "do"."""
        hits = super().matches(request, searchable)
        if not _ASKS_FOR_SKILL.search(request.text):
            return hits
        named = [each for each in searchable.documents if _is_named(request.text, each)]
        if not (named := list(filter(shown_in(request), named))):
            return hits
        first = max(named, key=lambda each: len(str(each.ref)))
        lead = Hit(first, strength=_NAMED_STRENGTH, is_verbatim=True)
        return [lead, *(hit for hit in hits if hit.document is not first)]

    def is_asked_for(self, request: Request, hit: Hit) -> bool:
        if not _ASKS_FOR_SKILL.search(request.text):
            return False
        is_likely = request.counted == ALWAYS and hit.confidence == "high"
        return is_likely or _is_named(request.text, hit.document)

    def options(self, profile: Profile) -> object:
        return section(profile.config, "skills")

    def documents(self, profile: Profile, watch: Watch) -> list[Document]:
        config, warnings = section(profile.config, "skills"), watch.warnings
        disabled = set(words(config.get("disabled")))
        known, self._parsed = self._parsed, {}
        offered: dict[str, tuple[int, Document]] = {}
        for root in _roots(profile.home, config):
            for file in _skill_files(root, watch, warnings):
                seen = watch.add(str(file))
                try:
                    skill = known.get((file, seen)) or _read_skill(file, root)
                except StoreError as error:
                    warnings.append(error.message)
                    continue
                if is_settled(seen):
                    self._parsed[file, seen] = skill
                if seen and skill.runs_here and disabled.isdisjoint((skill.name, file.parent.name)):
                    document = skill.document._replace(hidden_on=_disabled_on(skill.name, config))
                    offered.setdefault(skill.name, (seen[0], document))
                    warnings += filter(None, [skill.warning])
        watch.exists = bool(offered)
        return [document for _, document in sorted(offered.values(), key=lambda pair: -pair[0])]


def _is_named(question: str, skill: Document) -> bool:
    asked, name = _spaced(question), _spaced(str(skill.fields["name"])).strip()
    return name in asked and any(form.format(name) in asked for form in _NAMINGS)


@lru_cache(maxsize=2048)
def _spaced(text: str) -> str:
    return f" {' '.join(_PIECE.findall(fold(text)))} "


def _roots(home: str, config: Mapping[str, Any]) -> list[Path]:
    others = config.get("external_dirs")
    named = [config.get("create_dir"), *(others if isinstance(others, list) else [others])]
    expanded = (
        os.path.expanduser(os.path.expandvars(name.strip()))  # noqa: PTH111
        for name in named
        if isinstance(name, str) and name.strip()
    )
    return list(dict.fromkeys(Path(home, name) for name in ("skills", *expanded)))


def _skill_files(root: Path, watch: Watch, warnings: list[str]) -> Iterator[Path]:
    waiting, visited = [root], set()
    while waiting:
        folder = waiting.pop()
        if watch.add(str(folder)) is None or (real := os.path.realpath(folder)) in visited:
            continue
        visited.add(real)  # links are followed, and may form a loop
        try:
            with os.scandir(folder) as listing:
                is_folder = {entry.name: entry.is_dir() for entry in listing}
        except OSError as error:
            warnings.append(f"The skill folder {folder.name} cannot be read: {error.strerror}.")
            continue
        skipped = _SKIPPED
        if "SKILL.md" in is_folder:
            skipped = _SKIPPED_IN_A_SKILL
            if folder != root:
                watch.seldom(str(folder))  # only a new skill inside this one would not show
            yield folder / "SKILL.md"
        inside = (name for name in is_folder if is_folder[name] and name not in skipped)
        waiting += [folder / name for name in sorted(inside, reverse=True)]


def _read_skill(file: Path, root: Path) -> _Skill:
    relative = file.relative_to(root)
    text, warning = read_text(str(file), f"The skill file {relative.as_posix()}")
    fields, body = split_front_matter(text)
    name = _line(fields.get("name")) or file.parent.name
    prose = (line for line in body.splitlines() if line.strip("- ") and not line.startswith("#"))
    description = _line(fields.get("description")) or _line(next(prose, ""))
    tags = words(section(fields, "metadata", "hermes").get("tags") or fields.get("tags"))
    category = relative.parts[0] if len(relative.parts) > 2 else _line(fields.get("category"))
    systems = [_SYSTEMS.get(s.lower(), s.lower()) for s in words(fields.get("platforms"))]
    document = Document(
        f"skill:{name}",
        f"{name}: {description}",
        fields={"name": name, "category": category, "tags": tags},
        keywords=" ".join([*tags, category, "skill 技能"]),
        body=body,
    )
    here = sys.platform.replace("android", "linux")
    runs_here = not systems or here.startswith(tuple(systems)) or sys.platform in systems
    return _Skill(name, document, runs_here, warning)


def _line(value: object) -> str:
    return " ".join(value.split())[:_MAX_DESCRIPTION_CHARS] if isinstance(value, str) else ""


def _disabled_on(name: str, config: Mapping[str, Any]) -> frozenset[str]:
    by_platform = section(config, "platform_disabled").items()
    return frozenset(platform for platform, names in by_platform if name in words(names))
