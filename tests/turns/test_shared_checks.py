"""The black-box checks in ../shared, which reach the plugins through Hermes's own loader."""

import pytest


@pytest.mark.parametrize(
    "command",
    [
        "checks/urls.py",
        "checks/sources.py cases/sources-cases.jsonl",
        "checks/xsearch.py cases/xsearch-cases.jsonl",
        "checks/recall.py data/locomo.json.gz --index off --min 0.73",
        "checks/recall.py data/cmrc.json.gz --index off --min 0.97",
        "checks/recall.py data/locomo.json.gz --min 0.77",
        "checks/recall.py data/cmrc.json.gz --min 0.985",
    ],
)
def test_check_passes(home, shared, command):
    words = [str(shared / word) if "/" in word else word for word in command.split()]
    home.environment["PYTHONDONTWRITEBYTECODE"] = "1"
    done = home.run(*words, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
