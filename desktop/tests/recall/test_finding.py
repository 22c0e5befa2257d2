"""The box, the timeline and the list, in the stand-in for Desktop."""

import re
from datetime import date, timedelta

from playwright.sync_api import expect

from ..support import audit, copied, until
from .support import ROUTES, amend, ask, box, button, hits, open_recall, refocus

REPORTS_LATE = """IntersectionObserver = class extends IntersectionObserver {
    constructor(report, options) {
        super((entries) => report([{ isIntersecting: false }, ...entries]), options);
    }
}"""


def test_hits_come_as_words_are_typed_and_are_grouped_and_marked(window, history):
    history.chat("ops", "Is Kubernetes up?", "Kubernetes is up.", title="The cluster")
    history.chat("zh", "我们把 kubernetes 的连接池调大了", source="telegram", title="调优")
    open_recall(window)
    box(window).press_sequentially("kuber")
    expect(window.pane.locator("mark")).to_have_count(3)
    expect(window.pane.get_by_role("list", name="The cluster").locator("li")).to_have_count(2)
    expect(window.pane.get_by_text("3 matches")).to_be_visible()
    ask(window, "“连接池”")
    expect(window.pane.locator("mark")).to_have_text(["连接池"])
    assert not [path for path, _ in window.calls("rest") if "?" in path]


def test_chips_and_filters_narrow_and_can_be_removed(window, history):
    history.chat("a", "Deploy on Monday.", "Deploy done.", days_ago=20)
    history.run("a", "make deploy", exit_code=2)
    history.chat("b", "Deploy from the train.", days_ago=1, source="telegram")
    open_recall(window, "what did I say about deploy yesterday?")
    expect(window.pane.get_by_text("Outside the period")).to_have_count(1)
    window.pane.get_by_role("button", name=re.compile("^Remove: yesterday")).dblclick()
    expect(window.pane.get_by_text("2 matches")).to_be_visible()
    button(window, "Remove: Said by the user").click()
    expect(window.pane.get_by_text("4 matches")).to_be_visible()
    expect(window.pane.locator(".snow-open, .snow-later")).to_have_count(4)

    button(window, "Filters").click()
    window.pane.get_by_label("Kind").select_option("command")
    expect(hits(window)).to_have_text(["make deploy"])
    expect(window.pane.get_by_text("Failed")).to_be_visible()
    assert copied(window, "Copy the command") == "make deploy"
    window.pane.get_by_label("Platform").select_option("telegram")
    button(window, "Remove the filters").click()
    window.pane.get_by_label("Speaker").select_option("user")
    window.pane.get_by_label("First day").fill(str(date.today() - timedelta(5)))
    expect(hits(window)).to_have_text(["Deploy from the train."])


def test_the_timeline_narrows_by_dragging_and_by_keyboard(window, history):
    for days in (29, 15, 1):
        history.chat(f"chat-{days}", f"Otters, {days} back", days_ago=days)
    open_recall(window, "otters")
    bars, mouse = window.pane.locator(".snow-bars").bounding_box(), window.page.mouse
    mouse.move(bars["x"] + bars["width"] * 0.7, bars["y"] + 20)
    mouse.down()
    mouse.move(bars["x"] + bars["width"] * 0.3, bars["y"] + 200, steps=3)
    expect(window.pane.locator(".snow-axis")).to_contain_text("1 match")
    mouse.up()
    expect(hits(window)).to_have_text(["Otters, 15 back"])

    start, end = window.pane.get_by_role("slider").all()
    start.press("Home")
    expect(hits(window)).to_have_count(2)
    end.press("PageDown")
    end.press("ArrowLeft")
    expect(hits(window)).to_have_text(["Otters, 29 back"])
    end.press("End")
    expect(hits(window)).to_have_count(3)
    expect(window.pane.locator(".snow-chip")).to_have_count(0)


def test_meaning_moves_nothing_until_the_pointer_leaves(window, history):
    for name in "abcd":
        history.chat(name, f"Otter {name}")
    waiting = []

    def search(route):
        return (
            route.continue_()
            if route.request.post_data_json["words_only"]
            else waiting.append(route)
        )

    amend(window, "/status", lambda body, _: body.update(meaning={"state": "ready"}))
    window.page.route(f"**{ROUTES}/search", search)
    open_recall(window, "otter")
    expect(window.pane.get_by_text("Looking by meaning…")).to_be_visible()
    first, second, third, fourth = hits(window).all_inner_texts()
    hits(window).nth(1).hover()
    place = hits(window).nth(1).bounding_box()

    until(window, lambda: waiting)
    answer = waiting[0].fetch().json()
    answer["entries"].reverse()
    answer["entries"][0]["by_meaning"] = True
    waiting[0].fulfill(json=answer)
    expect(hits(window)).to_have_text([first, second, fourth, third])
    assert hits(window).nth(1).bounding_box() == place
    expect(window.pane.get_by_text("By meaning", exact=True)).to_be_visible()
    expect(button(window, "Show the best first")).to_be_visible()
    box(window).hover()
    expect(hits(window)).to_have_text([fourth, third, second, first])


def test_a_long_history_is_browsed_to_its_first_day_with_one_tab_stop(window, history):
    for days in range(60, -1, -1):
        history.chat(f"chat-{days}", f"Day {days}", days_ago=days)
    open_recall(window)
    expect(window.pane.get_by_role("heading", level=3).first).to_have_text("Today")
    keys = window.page.keyboard
    box(window).press("ArrowDown")
    expect(hits(window).first).to_be_focused()
    keys.press("ArrowUp")
    expect(box(window)).to_be_focused()
    keys.press("ArrowDown")
    until(window, lambda: keys.press("End") or hits(window).count() == 61)
    expect(hits(window).last).to_have_text("Day 60")
    expect(window.pane.locator(".snow-list [tabindex='0']")).to_have_count(1)


def test_a_list_goes_on_when_a_busy_browser_reports_several_scrolls_at_once(window, history):
    for days in range(60, -1, -1):
        history.chat(f"chat-{days}", f"Day {days}", days_ago=days)
    window.page.add_init_script(REPORTS_LATE)
    open_recall(window)
    expect(hits(window)).to_have_count(20)
    until(window, lambda: hits(window).last.focus() or hits(window).count() == 61)


def test_a_later_statement_shows_under_its_hit(window, history):
    history.chat("talk", *(f"Small talk, part {n}" for n in range(30)), days_ago=50)
    history.chat("old", "My day rate for Norvik is 700", "Noted.", days_ago=40)
    history.chat(
        "new", "Norvik agreed, so the rate goes up to 750 a day", title="A rise", days_ago=2
    )
    open_recall(window, "what was my day rate?")
    expect(hits(window)).to_contain_text(["700"])
    window.pane.get_by_role("button", name=re.compile("Said later.*750")).click()
    expect(window.pane.get_by_role("heading", name="A rise")).to_be_visible()


def test_each_state_says_what_to_do_and_none_outstays_its_cause(window, history):
    page, pane = window.page, window.pane
    work = {
        "index": {"state": "building", "progress": 0.42},
        "meaning": {"state": "unavailable", "reason": "No models."},
    }
    amend(window, "/status", lambda body, _: body.update(work))
    open_recall(window)
    expect(pane).to_contain_text("hermes snow-search import")
    expect(pane.get_by_role("progressbar", name="Indexing · 42%")).to_be_visible()
    pane.get_by_text("Searching by words only").click()
    expect(pane.get_by_text("hermes snow-search setup")).to_be_visible()
    audit(window, ".snow")

    history.chat("zoo", "Otters.")
    ask(window, "herons")
    expect(pane).to_contain_text("Nothing matches")
    waiting = []
    page.route(f"**{ROUTES}/search", lambda route: waiting.append(route))  # noqa: PLW0108
    box(window).fill("otters")
    expect(pane.get_by_text("Searching…")).to_be_attached()
    expect(pane).not_to_contain_text("Nothing matches")

    until(window, lambda: waiting)
    for failure, said in [
        (lambda route: route.fulfill(status=503), "hermes snow-search doctor"),
        (lambda route: route.fulfill(status=404), "hermes plugins enable snow-search"),
        (lambda route: route.abort(), "Hermes is offline"),
    ]:
        page.route(f"**{ROUTES}/search", failure)
        if waiting:
            failure(waiting.pop())
        else:
            button(window, "Try again").press("Enter")
            expect(pane.locator(":focus")).to_have_count(1)
        expect(pane).to_contain_text(said)
    page.unroute(f"**{ROUTES}/search")
    refocus(window)
    expect(hits(window)).to_have_text(["Otters."])


def test_nothing_of_one_profile_shows_under_another(window, history):
    history.chat("zoo", "Otters.")
    open_recall(window, "otters")
    hits(window).click()
    window.page.route(f"**{ROUTES}/**", lambda route: route.abort())
    window.set("profile", "work")
    expect(box(window)).to_have_value("")
    expect(window.pane).not_to_contain_text("Otters")
