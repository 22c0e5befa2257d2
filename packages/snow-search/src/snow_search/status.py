"""Sum up what each store says of itself."""

from collections.abc import Iterable, Sequence
from datetime import tzinfo
from typing import Any

from .dates import date_range
from .types import Extent, Found


def report(
    found: Sequence[Found], sections: Iterable[str], gaps: Sequence[str], zone: tzinfo | None
) -> dict[str, Any]:
    extent = next((each.extent for each in found if each.extent), Extent())
    counts = {name: count for each in found for name, count in each.counts.items()}
    failures = [gap for each in found if each.has_failed for gap in each.gaps]
    return {
        "action": "status",
        "counts": dict.fromkeys(sections, 0) | counts,
        # Messages stay on disk, so they take no memory.
        "memory": {
            "current_mb": round(sum(each.text_bytes for each in found) / 2**20, 2),
            "deep_mb": 0.0,
        },
        "coverage": {
            "full_coverage": not gaps,
            "fts_mode": extent.fts,
            "date_range": date_range(extent, zone),
        },
        "ready": not any(each.is_loading for each in found),
        **({"failures": failures} if failures else {}),
        **{name: value for each in found for name, value in each.details.items()},
    }
