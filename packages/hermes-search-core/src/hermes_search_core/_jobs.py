"""What Hermes stores about a cron job: where it came from, and where it reports."""

import json
import re
from typing import Any

from . import _hermes
from ._callers import UNKNOWN, Caller

_RUN = re.compile(r"cron_(.+?)(?:_\d{8})?(?:_\d+)?")


def job_id_of(session_id: str) -> str:
    found = _RUN.fullmatch(session_id)
    return found[1] if found else ""


def stored_job(job_id: str) -> dict[str, Any]:
    """Empty if Hermes has no such job. Its own loader is not used, as that repairs the file."""
    try:
        stored = json.loads((_hermes.hermes_home() / "cron" / "jobs.json").read_bytes())
        jobs = stored["jobs"] if isinstance(stored, dict) else stored
        return next((job for job in jobs if job["id"] == job_id), {})
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, TypeError, KeyError):
        return {"origin": {"platform": UNKNOWN.platform}}


def origin_of(job: dict[str, Any]) -> Caller | None:
    origin = job.get("origin")
    if not isinstance(origin, dict) or not origin.get("platform"):
        return None
    names = ("platform", "user_id", "chat_id", "chat_type", "thread_id")
    return Caller(**{name: str(origin.get(name) or "") for name in names})


def audience_of(job: dict[str, Any]) -> list[Caller]:
    """The chats that get the running job's report."""
    targets = [] if job.get("deliver", "local") == "local" else _hermes.delivery_targets(job)
    if targets is None:
        return [UNKNOWN]
    if platform := _hermes.session_variable("HERMES_CRON_AUTO_DELIVER_PLATFORM"):
        chat_id = _hermes.session_variable("HERMES_CRON_AUTO_DELIVER_CHAT_ID")
        targets.append(Caller(platform.lower(), chat_id=chat_id))
    return targets
