import json
import sqlite3
from contextlib import closing

import pytest

from snow_search.cli import main
from snow_search.importers import IMPORTS_FOLDER


class User:
    """Someone with a Hermes home, some files, and the command."""

    def __init__(self, folder, capsys):
        self.folder, self.home, self._capsys = folder, folder / "hermes", capsys
        self.database = self.home / IMPORTS_FOLDER / "state.db"
        self.home.mkdir()
        (self.home / "config.yaml").write_text('plugins: {snow-search: {index: "off"}}')

    def save(self, name, content):
        """A list in a `.jsonl` file is written as lines, and other values as JSON."""
        if isinstance(content, list) and ".jsonl" in name:
            content = "".join(f"{json.dumps(line)}\n" for line in content)
        elif not isinstance(content, str | bytes):
            content = json.dumps(content)
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def run(self, *words, status=0):
        """What `snow-search import ...` prints."""
        got = main(["import", *map(str, words)])
        printed = "".join(self._capsys.readouterr())
        assert got == status, printed
        return printed

    def imports(self, name, content, status=0):
        return json.loads(self.run(self.save(name, content), "--json", status=status))

    def query(self, statement, *values):
        with closing(sqlite3.connect(self.database)) as connection:
            return connection.execute(statement, values).fetchall()

    def said(self, session="%"):
        """The contents of the messages that stand, in order."""
        miscounted = self.query(
            "SELECT id FROM sessions s WHERE message_count !="
            " (SELECT count(*) FROM messages WHERE session_id = s.id AND active)"
        )
        assert miscounted == []
        statement = "SELECT content FROM messages WHERE active AND session_id LIKE ? ORDER BY id"
        return [content for (content,) in self.query(statement, session)]

    def calls(self):
        """Each call's name and arguments, and the content of the result that has its id."""
        rows = self.query("SELECT tool_call_id, tool_name, content FROM messages WHERE active")
        results = {(number, name): content for number, name, content in rows}
        lists = self.query("SELECT tool_calls FROM messages WHERE active AND tool_calls NOT NULL")
        return [
            (name, json.loads(call["function"]["arguments"]), results.get((call["id"], name)))
            for (calls,) in lists
            for call in json.loads(calls)
            for name in [call["function"]["name"]]
        ]

    def titles(self):
        return dict(self.query("SELECT id, title FROM sessions"))


@pytest.fixture
def user(tmp_path, monkeypatch, capsys):
    person = User(tmp_path, capsys)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HERMES_HOME", str(person.home))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    for name in ("CLAUDE_CONFIG_DIR", "CODEX_HOME", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return person
