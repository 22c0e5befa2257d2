"""Core's adapter inside a real Hermes process."""

import json
import textwrap

PRELUDE = """
import json, os
import hermes_constants
import hermes_search_core as core
def show(*values): print(json.dumps(values, default=str))
"""


def inside_hermes(home, code):
    output = home.run("-c", PRELUDE + textwrap.dedent(code)).stdout
    return [json.loads(line) for line in output.splitlines()]


def test_home_settings_and_threads_follow_the_profile(home):
    home.configure({"timezone": "Asia/Tokyo", "plugins": {"p": {"limit": 1}}})
    home.write("profiles/work/config.yaml", "timezone: Europe/Oslo\nplugins: {p: {limit: 2}}")
    seen = inside_hermes(
        home,
        """
        from pydantic import BaseModel
        class Settings(BaseModel):
            limit: int = 0
        def report():
            limit = core.load_settings(Settings, "p").values.limit
            show(core.data_dir("p").parents[1].name, limit, core.hermes_timezone())
        token = hermes_constants.set_hermes_home_override(core.hermes_home() / "profiles/work")
        report()
        core.start_thread(report, "test").join()
        hermes_constants.reset_hermes_home_override(token)
        with core.using_home(core.profile_home("work")):
            report()
        report()
        """,
    )
    assert seen == [["work", 2, "Europe/Oslo"]] * 3 + [["hermes", 1, "Asia/Tokyo"]]


def test_a_secret_never_comes_from_another_profile(home):
    seen = inside_hermes(
        home,
        """
        from agent import secret_scope
        os.environ["SOME_KEY"] = "the first profile's"
        secret_scope.set_multiplex_active(True)
        try:
            core.get_secret("SOME_KEY")
        except core.SearchError as error:
            show(error.code)
        for scope in ({}, {"SOME_KEY": "ours"}):
            secret_scope.set_secret_scope(scope)
            show(core.get_secret("SOME_KEY"))
        """,
    )
    assert seen == [["configuration"], [None], ["ours"]]


def test_the_caller_of_a_turn(home):
    seen = inside_hermes(
        home,
        """
        from gateway.session_context import set_session_vars
        show(core.current_caller().is_local)
        key = "agent:main:telegram:group:9"
        set_session_vars(platform="telegram", user_id="1", chat_id="9", session_key=key)
        show(core.current_caller().is_local, *core.current_caller()[:4])
        """,
    )
    assert seen == [[True], [False, "telegram", "1", "9", "group"]]


def test_a_gateways_command_has_a_sender_or_no_caller(home):
    seen = inside_hermes(
        home,
        """
        from types import SimpleNamespace
        from gateway.config import GatewayConfig, Platform
        from gateway.run import GatewayRunner
        from gateway.session import SessionSource
        show(core.command_caller().is_local)
        runner = GatewayRunner(GatewayConfig())
        show(core.command_caller())
        source = SessionSource(Platform.TELEGRAM, chat_id="9", chat_type="dm", user_id="1")
        show(core.remember_sender(event=SimpleNamespace(source=source), gateway=runner))
        show(*core.command_caller()[:4])
        """,
    )
    assert seen == [[True], [None], [None], ["telegram", "1", "9", "dm"]]
