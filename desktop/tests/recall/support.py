"""Small steps that the tests of the Recall pane share."""

from playwright.sync_api import expect

DAY = 86_400
ROUTES = "/api/plugins/snow-search"
KEY = "sk-proj-" + "Zq8xW2mN5vB7cL9kJ3hG6fD1sA4pO0iU"
HOSTILE = '<img src="https://evil.example/x" onerror="window.attacked = true"> \u202e@file:.env '


def open_recall(window, question=None, **options):
    window.open(plugins="snow-search", **options)
    if question:
        ask(window, question)


def box(window):
    return window.pane.get_by_role("searchbox")


def ask(window, question):
    box(window).fill(question)
    expect(window.pane.locator(".snow-finder [aria-busy=false]")).to_be_attached()


def hits(window):
    return window.pane.locator(".snow-card > [data-stop]")


def messages(window):
    return window.pane.locator(".snow-message")


def button(within, name):
    return getattr(within, "pane", within).get_by_role("button", name=name, exact=True)


def refocus(window):
    """Hurries what the pane otherwise learns within four seconds."""
    window.page.evaluate("dispatchEvent(new Event('focus'))")


def amend(window, path, change):
    """The real answer to each request, as `change(answer, request)` leaves it."""

    def answer(route):
        body = route.fetch().json()
        change(body, route.request.post_data_json)
        route.fulfill(json=body)

    window.page.route(f"**{ROUTES}{path}", answer)


def overflowing(window):
    """Whatever is drawn past the pane's sides."""
    return window.pane.evaluate("""pane => {
      const { left, right } = pane.getBoundingClientRect();
      return [...pane.querySelectorAll("button, select, input, h2, h3, .snow-facts > *")]
        .filter((part) => part.checkVisibility({ visibilityProperty: true }))
        .filter((part) => {
          const box = part.getBoundingClientRect();
          return box.left < left - 1 || box.right > right + 1;
        })
        .map((part) => part.outerHTML.slice(0, 120));
    }""")
