import subprocess

from desktop.harness.toolchain import DESKTOP, program

FORBIDDEN = {
    "Array.prototype.last = 1;": "changes a prototype",
    "Object.defineProperty(Array.prototype, 'x', {});": "changes a prototype",
    "x.__proto__ = y;": "changes a prototype",
    "eval(x);": "evaluates code",
    "import(x);": "imports dynamically",
    "document.createElement('script');": "makes a script element",
    "document.querySelector('[data-slot]');": "reaches into the app's page",
    "watcher.observe(document.body, { subtree: true });": "reaches into the app's page",
    "node.innerHTML = x;": "writes markup",
    "const red = '#f00';": "has a colour that is not a --ui variable",
    'import x from "react-dom";': 'reads as an import of "react-dom"',
    'say("Pages from", "x");': 'reads as an import of ", "',
}


def check(tmp_path, text):
    file = tmp_path / "plugin.js"
    file.write_bytes(text.encode())
    command = [program("node"), DESKTOP / "tools" / "check.mjs", file]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    return done.returncode, done.stderr.splitlines()


def test_the_committed_file_is_fresh_even_with_windows_line_ends(node, tmp_path):
    text = (DESKTOP / "plugin.js").read_text(encoding="utf-8")
    assert check(tmp_path, text.replace("\n", "\r\n")) == (0, [])


def test_the_check_names_each_forbidden_line_and_a_stale_file(node, tmp_path):
    status, faults = check(tmp_path, "\n".join(FORBIDDEN))
    assert status == 1
    assert set(faults) == {
        *(f"plugin.js:{line}: {fault}" for line, fault in enumerate(FORBIDDEN.values(), 1)),
        'plugin.js is stale: run "npm run build" in desktop/',
    }
