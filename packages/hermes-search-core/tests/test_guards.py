import json

import pytest

from hermes_search_core import StoreError, exit_on_failure, safe_hook, safe_tool


def raising(error):
    def callback(*args, **kwargs):
        raise error

    return callback


def test_a_hook_steps_aside_and_logs(caplog):
    assert safe_hook(raising(OSError("disk full")))(anything=1) is None
    assert "disk full" in caplog.text
    assert safe_hook(lambda text: text + "!")(text="a") == "a!"


def test_a_tool_reports_our_errors_in_our_words():
    result = json.loads(safe_tool(raising(StoreError("It is locked.")), {"tool": "t"})({}))
    assert result == {
        "success": False,
        "error_type": "store_unavailable",
        "error": "It is locked.",
        "tool": "t",
    }


def test_a_foreign_error_is_named_but_never_quoted(caplog):
    text = safe_tool(raising(KeyError("the-secret")))({})
    assert json.loads(text)["error_type"] == "internal"
    for output in (text, caplog.text):
        assert "KeyError" in output
        assert "the-secret" not in output
        assert "Traceback" not in output


@pytest.mark.parametrize("guard", [safe_hook, safe_tool])
def test_an_interrupt_gets_through(guard):
    with pytest.raises(KeyboardInterrupt):
        guard(raising(KeyboardInterrupt()))()


def test_a_failed_command_exits_with_its_status():
    assert exit_on_failure(lambda _: 0)(None) is None
    with pytest.raises(SystemExit, match="2"):
        exit_on_failure(lambda _: 2)(None)
