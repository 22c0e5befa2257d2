import json
import random
import re
import string
import subprocess
import sys
from base64 import b64encode, urlsafe_b64encode
from itertools import pairwise
from pathlib import Path
from urllib.parse import quote, quote_plus

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hermes_search_core import (
    REDACTED,
    Secret,
    find_secrets,
    holds_secret,
    mask_secrets,
    redact,
    strip_credentials,
    success,
)

ALPHANUMERIC = string.ascii_letters + string.digits
ALPHABETS = {
    "a": ALPHANUMERIC,
    "A": string.ascii_uppercase + "234567",
    "h": "0123456789abcdef",
    "b": ALPHANUMERIC + "+/",
}
TOKEN = "Qx7Lm2Zp9Rt4Vb6Nc8Hs1Dw3Ky"


def filled(line):
    """The values are drawn here, so that no file holds what a scanner would take for a key."""
    rng = random.Random(line)
    line = line.replace("⏎", "\n")
    return re.sub(
        r"\{([aAhb])(\d+)\}", lambda m: "".join(rng.choices(ALPHABETS[m[1]], k=int(m[2]))), line
    )


LINES = Path(__file__).with_name("secret-cases.txt").read_text(encoding="utf-8").splitlines()
CASES = [filled(line) for line in LINES if line and not line.startswith("// ")]


def unmarked(case):
    return re.sub("[«»]", "", case)


def masked(case):
    return re.sub("(?s)«.*?»", REDACTED, case)


def marked(text):
    for secret in reversed(find_secrets(text)):
        text = f"{text[: secret.start]}«{secret.value}»{text[secret.end :]}"
    return text


@pytest.mark.parametrize("case", CASES, ids=range(len(CASES)))
def test_just_the_secrets_are_found(case):
    assert marked(unmarked(case)) == case
    assert mask_secrets(unmarked(case)) == masked(case)
    assert find_secrets(masked(case)) == []


@pytest.mark.parametrize(
    "wrap",
    [
        pytest.param(lambda text: json.dumps({"output": text}), id="JSON"),
        pytest.param(lambda text: json.dumps([json.dumps({"command": text})]), id="JSON in JSON"),
        pytest.param(lambda text: f"İ 你好\n{text}\nBye now".replace("\n", "\r\n"), id="CRLF"),
    ],
)
def test_they_are_found_as_well_in_other_text(wrap):
    cases = [case for case in CASES if "\\" not in case]
    results = [(mask_secrets(wrap(unmarked(case))), wrap(masked(case))) for case in cases]
    assert [got for got, wanted in results if got != wanted] == []


def test_a_secret_is_only_the_value():
    assert find_secrets("postgres://app:Moss41brook@db/shop") == [Secret(15, 26, "Moss41brook")]


@pytest.mark.parametrize(
    "form", ["TOKEN={}", '"api_key": "{}"', "Bearer {}", "a.example/?token={}", "Cookie: sid={}"]
)
def test_no_tail_of_a_long_secret_is_kept(form):
    assert mask_secrets(form.format(TOKEN * 400)) == form.format(REDACTED)


@pytest.mark.parametrize(
    ("form", "alphabet", "size"),
    [
        ("ghp_{}", "a", 36),
        ("AKIA{}", "A", 16),
        ("key: {}", "a", 20),
        ("the token is {}", "h", 32),
        ("a.example/reset/{}", "a", 20),
        ("SECRET_KEY={}", "b", 40),
    ],
)
def test_nearly_every_random_value_is_found(form, alphabet, size):
    rng = random.Random(0)
    values = ["".join(rng.choices(ALPHABETS[alphabet], k=size)) for _ in range(1000)]
    assert sum(value in mask_secrets(form.format(value)) for value in values) <= 10


@pytest.mark.parametrize("form", ["DB_PASSWORD={}", '"password": "{}"', "the password is {} ok"])
def test_nearly_every_generated_password_is_found(form):
    rng = random.Random(0)
    values = ["".join(rng.choices(ALPHANUMERIC + "!@#$%^&*()-_+=", k=16)) for _ in range(1000)]
    assert sum(value[4:12] in mask_secrets(form.format(value)) for value in values) <= 10


PIECES = st.sampled_from([*map(unmarked, CASES), *" \n\"'\\=:/,", REDACTED, "\ud800", "password"])
texts = st.lists(PIECES | st.text(max_size=3), max_size=5).map("".join)


@settings(max_examples=300)
@given(texts)
def test_secrets_are_in_order_and_apart(text):
    found = find_secrets(text)
    assert all(secret.value and text[secret.start : secret.end] == secret.value for secret in found)
    assert all(one.end <= other.start for one, other in pairwise(found))


@settings(max_examples=300)
@given(texts, st.lists(st.sampled_from(["Moss41brook", "redacted", "ted]", REDACTED, "", "4821"])))
def test_masking_twice_changes_nothing(text, known):
    once = mask_secrets(text, known)
    assert mask_secrets(once, known) == once


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("Moss41brook", "try «Moss41brook», or x«Moss41brook»y"),
        ("hunter2", '"a\\n«hunter2»" 是«hunter2»吧, not hunter22'),
        ("hunter2", "«hunter2» is not hunter22"),
        ("marmalade", "«marmalade» and marmalades"),
        ("4821", "«4821», not 148210"),
        ("p@ss w/rd!", f"«{quote('p@ss w/rd!')}» «{quote_plus('p@ss w/rd!')}» «p%40ss%20w%2frd!»"),
        ("p%40ss9", "«p@ss9»"),
        ('a\\"b9 Zq', '«a"b9 Zq»'),
        ("青菜8812", f"«{json.dumps('青菜8812')[1:-1]}» «{quote('青菜8812')}»"),
        *((word, f"the {word} again") for word in ("admin", "test", "postgres", "Password")),
        *((number, f"it is {number}") for number in ("1234", "123456", "0000", "2024", "8080")),
    ],
)
def test_a_known_value_is_masked_bare_unless_it_is_ordinary(value, text):
    assert mask_secrets(unmarked(text), iter([value])) == masked(text)


def test_known_values_that_overlap_go_whole():
    assert mask_secrets("Moss41brook77x", ["Moss41brook", "41brook77x"]) == REDACTED


@pytest.mark.parametrize(
    "case", [case for case in CASES if re.fullmatch(r"https?://[^\s@]*", case)]
)
def test_an_address_loses_what_is_found_in_it(case):
    clean = strip_credentials(unmarked(case))
    assert [value for value in re.findall("«(.*?)»", case) if value in clean] == []
    assert strip_credentials(clean) == clean
    assert "«" in case or "token=$" in case or clean == case


@pytest.mark.parametrize(
    "form",
    [
        "hooks.chat.example/services/T0000/B0000/{}",
        "hooks.example.com/in/{}",
        "chat.example/hooks/{}",
        "maker.ifttt.com/trigger/e/with/key/{}",
        "calendar.google.com/calendar/ical/x/private-{}/basic.ics",
        "a.example/ical/{}.ics",
        "a.example/s/eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.{}",
        "a.example/auth/magic-link/{}",
        "a.example/invitations/accept/{}",
        "a.example/verify-email/12/{}",
        "a.example/#/invite/{}",
        "a.example/v1/sk-{}/models",
        "a.example/go?to=https%3A%2F%2Fb.example%2Freset%2F{}",
        "a.example/confirm?c={}",
        *(
            f"a.example/?id=7&{name}={{}}"
            for name in (
                *("serviceKey", "user_key", "consumer_key", "passkey", "oobCode", "weather_key"),
                *("reset_code", "inviteCode", "user[password]", "X-Goog-Signature"),
            )
        ),
    ],
)
def test_a_secret_in_an_address_goes_with_or_without_the_scheme(form):
    address = form.format(TOKEN)
    assert TOKEN not in strip_credentials(f"https://{address}")
    for text in (f"see https://{address}.", f"({address})"):
        assert TOKEN not in mask_secrets(text)
        assert address.partition("/")[0] in mask_secrets(text)


@pytest.mark.parametrize(
    "form",
    [
        "docs.google.com/document/d/{}/edit",
        "a.example/items/{}",
        "a.example/hooks/tree/{}",
        "a.example/token/{}",
        "a.example/login?client_id={}",
        "a.example/?docKey={}",
        "a.example/?pageToken={}",
        "a.example/?productCode={}",
    ],
)
def test_an_ordinary_page_keeps_its_id(form):
    url = f"https://{form.format(TOKEN)}"
    assert strip_credentials(url) == url == mask_secrets(url)


@pytest.mark.parametrize("encode", [b64encode, urlsafe_b64encode])
@pytest.mark.parametrize("lead", ["", "a", "ab"])
@pytest.mark.parametrize("tail", ["", "a", "ab"])
def test_redact_finds_a_key_in_base64(encode, lead, tail):
    key = "key???>>>~~~0123"
    echo = encode(f"{lead}{key}{tail}".encode()).decode()
    assert re.fullmatch(r".{0,3}\[redacted\].{0,6}", redact(echo, [key]))
    assert REDACTED in success({"echo": echo}, secrets=[key])


def test_importing_the_detector_compiles_nothing():
    code = (
        "import re, hermes_search_core as core; re.compile = None; core.find_secrets;"
        "import sys; assert not {'agent', 'pydantic_core'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("text", "holds"), [("a Xk9/q2Lm b", True), ("a Xk9%2Fq2Lm", True), ("admin Xk9", False)]
)
def test_a_known_value_is_held_in_any_spelling_that_would_be_masked(text, holds):
    known = ["Xk9/q2Lm", "admin"]
    assert holds_secret(text, known) == holds == (mask_secrets(text, known) != text)
