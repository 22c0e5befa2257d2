"""Which rows hold a term, by Hermes's word table, its trigram table, or a scan.

Those tables know no word forms, run Latin words into the CJK text around them, and hold tool calls
as if they were said. What they cannot settle is settled by reading the row.
"""

import json
import re
import sqlite3
import unicodedata
from collections.abc import Collection, Sequence
from functools import cache
from itertools import filterfalse

from hermes_search_core import Term, find_secrets, fold, key_line, needles, terms_in, word_forms

from ... import deadline
from ..hermes.content import STRUCTURED
from ..hermes.sql.full_text import ASSISTANT, CALLS, DOUBTFUL, KNOWN, TRIGRAMS, USER, WIDE, WORDS
from ..hermes.view import View
from .row_cache import RowCache

_TRIGRAM = 3
_CHEAPER_TO_READ = 200
_READ_AT_ONCE = 1_000
_RARE = 64
_THAI_AM = re.compile("\u0e4d\u0e32?|^\u0e32")  # a pair may hold either half


def spellings_of(term: Term) -> set[str]:
    """A text that holds the term holds one of these, but for case and accents."""
    return {stored for folded in _beginnings(term) for stored in _as_stored(folded)}


def _as_stored(folded: str) -> set[str]:
    """Hermes's tables keep apart what `fold` joins: decomposed letters, ё and е, and Thai's ำ."""
    if folded.isascii():
        return {folded}
    dotted = {f"{folded[:n]}ё{folded[n + 1 :]}" for n, c in enumerate(folded[:24]) if c == "е"}
    thai = _THAI_AM.sub("\u0e33", folded)
    return {folded, unicodedata.normalize("NFD", folded), thai, *dotted}


def _beginnings(term: Term) -> set[str]:
    typed = term.text.lower()
    if term.kind == "word":
        starts = needles(term)
        return {*starts, typed[: len(starts[0])]}
    if term.kind == "phrase":
        return {max(term.keys, key=len) if term.stands_for else typed}
    return {typed, fold(typed)}


def escaped(needle: str) -> list[str]:
    """As JSON writes it, and as JSON within JSON does."""
    once = json.dumps(needle)[1:-1]
    return [once, json.dumps(once)[1:-1]]


class Postings:
    def __init__(self, view: View, rows: RowCache, decoded: dict[int, str]) -> None:
        self._view, self._tables, self._rows = view, view.tables, rows
        self._decoded = decoded
        self._found: dict[Term, set[int]] = {}
        self.has_words = self._tables.full_text.has(WORDS)
        self._has_trigrams = self.has_words and self._tables.full_text.has(TRIGRAMS)

    def of(self, terms: Sequence[Term]) -> list[set[int]]:
        """For each term, the shown rows that hold it."""
        if new := [term for term in dict.fromkeys(terms) if term not in self._found]:
            try:
                self._find(new)
            except sqlite3.DatabaseError as error:
                if not (self.has_words and error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_CORRUPT):
                    raise
                self.has_words = False  # the messages themselves may be sound
                self._find(new)
        return [self._found[term] for term in terms]

    def of_all(self, terms: Sequence[Term]) -> set[int]:
        """The rows that hold every term. Do not change the set."""
        waiting = sorted(terms, key=lambda term: term in self._found)
        ids = self.of([waiting.pop()])[0]
        while waiting and (waiting[-1] in self._found or len(ids) > _CHEAPER_TO_READ):
            ids = ids & self.of([waiting.pop()])[0]
        if not waiting:
            return ids
        lines = ((message.id, key_line(message.text)) for message in self._view.messages(ids))
        return {number for number, line in lines if all(term.is_in(line) for term in waiting)}

    def _find(self, terms: list[Term]) -> None:
        to_read: set[int] = set()
        to_scan: set[str] = set()
        for term in terms:
            self._found[term] = set()
            if self.has_words:
                to_read |= self._from_words(term)
                to_read |= self._from_trigrams(term, to_scan)
            else:
                to_scan |= spellings_of(term)
        if to_scan:
            to_read.update(self._scan(terms, sorted(to_scan)))
        if self.has_words:
            self._match_structured(terms)
        ids = list(to_read)
        for start in range(0, len(ids), _READ_AT_ONCE):
            if start:
                deadline.check()
            part = self._having(ids[start : start + _READ_AT_ONCE])
            for message in self._view.messages(part, masked=False):
                for term in terms_in(message.text, terms):
                    self._found[term].add(message.id)
        for term in terms:
            self._drop_secrets(term)

    def _drop_secrets(self, term: Term) -> None:
        """Hermes's tables hold secrets too. A common word is none, so only rare ones are read."""
        found = self._found[term]
        if not self._view.transcripts.secrets.is_on or len(found) > _RARE:
            return
        for message in self._view.messages(found, masked=False):
            # A bare repeat is only known from the whole conversation, which is slow to read.
            if find_secrets(message.text) or not term.text.isalpha():
                (masked,) = self._view.messages([message.id])
                if not terms_in(masked.text, [term]):
                    found.discard(message.id)

    def _having(self, ids: Collection[int], flag: int = KNOWN) -> list[int]:
        return self._rows.select(self._tables, ids, USER | ASSISTANT, flag)

    def _accept(self, term: Term, ids: Collection[int]) -> set[int]:
        """Take a table's word for the plain rows, and return the rest."""
        shown = self._having(ids)
        doubtful = set(self._having(shown, DOUBTFUL))
        if self._view.conversations.forgotten.digests:
            names, sessions = self._rows.names, self._rows.sessions
            forgotten_in = cache(self._view.conversations.forgotten_in)
            doubtful.update(n for n in shown if forgotten_in(names[sessions[n]]))
        self._found[term].update(filterfalse(doubtful.__contains__, shown) if doubtful else shown)
        return doubtful

    def _from_words(self, term: Term) -> set[int]:
        if term.kind == "prefix":
            return self._accept(
                term, self._tables.full_text.match(WORDS, spellings_of(term), suffix="*")
            )
        if term.kind == "phrase" and not term.stands_for:
            return set(self._tables.full_text.match(WORDS, [term.text]))
        if term.kind != "word":
            return set()
        if term.variants or not term.keys[0].isascii():
            return set(self._tables.full_text.match(WORDS, spellings_of(term), suffix="*"))
        spellings = {term.text.lower(), *word_forms(term.keys[0])}
        return self._accept(term, self._tables.full_text.match(WORDS, spellings))

    def _from_trigrams(self, term: Term, to_scan: set[str]) -> set[int]:
        ids: list[int] = []
        respelled: list[int] = []  # decomposed, 차 also begins 참, so these are read
        for needle in spellings_of(term):
            found = ids if term.kind != "run" or needle in _beginnings(term) else respelled
            if self._has_trigrams and not needle.isascii():  # a call's text is stored escaped
                found.extend(self._tables.full_text.match(TRIGRAMS, escaped(needle)))
            if self._has_trigrams and len(needle) >= _TRIGRAM:
                found.extend(self._tables.full_text.match(TRIGRAMS, [needle]))
            elif self._has_trigrams and self._tables.full_text.is_inline and not needle.isascii():
                found.extend(self._tables.full_text.trigrams_beginning(needle))
            else:
                to_scan.add(needle)
        if self._view.conversations.cron and not self._tables.full_text.is_inline:
            # Newer Hermes keeps scheduled runs out of the trigram table.
            cron = self._view.conversations.cron
            ids.extend(self._tables.full_text.scan(list(spellings_of(term)), sessions=cron))
        if term.kind == "run":
            return self._accept(term, ids).union(respelled)
        if term.kind in ("word", "prefix"):
            return set(self._having(ids, WIDE | CALLS)) - self._found[term]
        return set(ids)

    def _scan(self, terms: list[Term], wanted: list[str]) -> list[int]:
        if not self.has_words:
            # SQL knows neither case nor accents beyond ASCII, and sees no list content.
            return self._tables.full_text.scan(wanted, or_wide=True)
        anywhere = (term for term in terms if term.kind in ("symbol", "form", "phrase"))
        only_wide = not any(spellings_of(term).intersection(wanted) for term in anywhere)
        return self._tables.full_text.scan(wanted, only_wide=only_wide)

    def _match_structured(self, terms: list[Term]) -> None:
        """List content is stored escaped, and may hold an image: it is decoded once."""
        ids = self._having(self._tables.full_text.structured(), DOUBTFUL)
        for row in self._tables.messages.rows(set(ids) - self._decoded.keys()):
            message = (
                self._view.message(row)
                if (row.content or b"").startswith(STRUCTURED.encode())
                else None
            )
            self._decoded[row.id] = key_line(message.text) if message else ""
        for term in terms:
            self._found[term].update(n for n in ids if term.is_in(self._decoded.get(n, "")))
