import pytest

from hermes_search_core import RECALL_TAG, is_delegation_report, spoken_text

STEER = "[OUT-OF-BAND USER MESSAGE — a direct message]\nuse tabs\n[/OUT-OF-BAND USER MESSAGE]"


@pytest.mark.parametrize(
    ("stored", "said"),
    [
        ("[CONTEXT SUMMARY]: old", ""),
        ("[CONTEXT COMPACTION] old\n--- END OF CONTEXT SUMMARY — respond ---\n\nnew", "new"),
        ("[PRIOR CONTEXT — x]\nmine\n\n[END OF PRIOR CONTEXT — y]\n\nold", "mine"),
        ("[IMPORTANT: You are a scheduled cron job. Say [SILENT] if.]\n\nback up", "back up"),
        ("[IMPORTANT: The user has invoked the x skill.]\nbody", ""),
        ("[IMPORTANT: The user has invoked the x]\nbody alongside the skill invocation: go", "go"),
        ("[Planning state preserved across compression]\n- a plan", ""),
        ("Cronjob Response: digest\n(job_id: 1)\n-------------\n\nnews", ""),
        (STEER, "use tabs"),
        (f"\n\n{STEER}", "use tabs"),
        (f"hello\n\n<{RECALL_TAG}>\nold </{RECALL_TAG}> older\n</{RECALL_TAG}>", "hello"),
        (f"hello\n\n<{RECALL_TAG}>\nold\n</{RECALL_TAG}>\n\nmore", "hello\n\nmore"),
        (f"hello\n\n<{RECALL_TAG}>\ncut sh", "hello"),
        (f"what is <{RECALL_TAG}> for?", f"what is <{RECALL_TAG}> for?"),
        ("[dana] hello", "[dana] hello"),
    ],
)
def test_what_hermes_wrote_into_a_users_row_is_not_speech(stored, said):
    assert spoken_text(stored, "user") == said


def test_desktops_directive_is_no_part_of_a_reply():
    directive = '::search-sources{id="a1" n="3" c="1"}'
    assert spoken_text(f"It is so.\n\n{directive}\n", "assistant") == "It is so."
    assert spoken_text(f"Write {directive}", "assistant") == f"Write {directive}"


@pytest.mark.parametrize("before", ["", "[dana] ", "[System note: resumed.]\n\n[dana] "])
def test_a_subagents_report_is_known_behind_what_a_gateway_adds(before):
    assert is_delegation_report(f"{before}[ASYNC DELEGATION COMPLETE — d1]")
    assert not is_delegation_report(f"{before}What does [ASYNC DELEGATION COMPLETE] mean?")
