import json

from hermes_search_core import Check, plugin_checks, report_checks, using_home


def test_only_a_problem_fails_and_text_stays_text(capsys):
    checks = [Check("key", "ok", "[red]Set\x1b[2J :smile:"), Check("index", "note", "Slow.")]
    assert report_checks(checks) == 0
    assert capsys.readouterr().out.splitlines() == [
        "ok       key        [red]Set :smile:",
        "note     index      Slow.",
    ]
    assert report_checks([*checks, Check("disk", "problem", "Full.")], as_json=True) == 1
    last = json.loads(capsys.readouterr().out)["checks"][-1]
    assert last == {"name": "disk", "status": "problem", "message": "Full."}


def test_commands_name_the_profile_that_was_checked(tmp_path, capsys):
    with using_home(tmp_path / "profiles" / "work"):
        other = Check("bridge", "note", "Run `hermes -p default setup`.")
        assert report_checks([*plugin_checks("demo", "1.0"), other]) == 1
    shown = capsys.readouterr().out
    assert "`hermes -p work plugins enable demo`" in shown
    assert "`hermes -p default setup`" in shown
