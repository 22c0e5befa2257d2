import pytest
from hypothesis import given
from hypothesis import strategies as st

from hermes_search_core import Link, closing_fence, code_spans, find_links, normalize_url

A, B = "https://a.example/p", "https://b.example/q"
PIECES = [
    A,
    "http://",
    *"[]()<>`*_|!:\\\n\0 中，",
    "```",
    "    ",
    "> ",
    "- ",
    "[1]",
    "[1]: ",
    "\ud800",
]
markdown = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


def urls(text):
    return [link.url for link in find_links(text)]


def test_each_kind_has_its_position_and_label():
    text = f'😀 [one]({A} "title") <{B}> {A} [two][Ref]\n\n[ref]: {B}'
    assert [(text[link.start : link.end], *link[3:], link.url) for link in find_links(text)] == [
        (f'[one]({A} "title")', "one", "inline", A),
        (f"<{B}>", "", "angle", B),
        (A, "", "bare", A),
        ("[two][Ref]", "two", "reference", B),
    ]


@pytest.mark.parametrize(
    "pattern",
    [
        *[
            "见{}。",
            "（{}）",
            "「{}」，然后",
            "详见{}了解更多",
            "{}を参照",
            "{}에서",
            "“{}”",
            "{}……",
        ],
        *["**{}**", "**{}**的", "*{}*", "_{}_", "__see {}__.", "~~{}~~", "|{}|b|", "| a | {} |"],
        *["({})", "(see {}).", "[{}]", "'{}'", '"{}",', "{}?!", "{}[1]", "{}[1][2]", "{}👍"],
        *["{} (note)", "{}(note", '<a href="{}">x</a>', "a ` b {}", "\\`{} \\`", "{}\\n"],
        *["[a]({})", "[a](<{}>)", "[a]( {} 'b' )", "[[1]]({})", "[a [b] c]({})", "[`a`]({})"],
        *["[a]({}", "[a]: {}", "[a][]\n\n[A]: <{}> 'b'", "[a]\r\n\r\n[a]: {}\r\n", "[^1]: {}"],
        *["1. Title\n    {}", "- item\n\n    {}", "```\nx\n```\n{}", "```x``` {}"],
        *["{}¹", "{}⁴", "{}①", "{}†L1", "{}⭐", "{}™", "{}▶", "{}،", "{}।", "{}\u200e", "{}\ufeff"],
        *["{}^[1]^", "{}^1^", "{}\\.", "Wow![[1]]({})", "{}的README.md", "{}了解输入/输出"],
        *["- a `b\n- {} `c", "`a\n\n{} `", "> ```\n> x\n{}", "- a\n  ```\n  x\n{}"],
    ],
)
def test_a_link_ends_where_its_surroundings_begin(pattern):
    assert urls(pattern.format(A)) == [A]


@pytest.mark.parametrize(
    "url",
    [
        "https://en.wikipedia.org/wiki/Mercury_(planet)",
        "https://zh.wikipedia.org/wiki/2008年夏季奥运会",
        "https://a.example/文档/第1章?q=中文#小节",
        "https://a.example/files/2024年报告.pdf",
        "https://a.example/docs/01.简介.md",
        "https://a.example/docs/Python教程/intro",
        "https://a.example/s?q=AI人工智能&p=2",
        "https://zh.wikipedia.org/wiki/列夫·托尔斯泰",
        "https://x.com/a_b/status/20/photo/1?s=20",
        "https://name:a,b@a.example/",
        "https://例子.测试/",
        "https://a.example/?a[]=1&b[0]=2&c=x,y",
        "http://[::1]:8080/a",
        "https://a.example/watch?v=abc_",
        "https://a.example/O'Neil",
        "https://web.archive.org/web/2020*/https://a.example/",
        "HTTPS://A.EXAMPLE",
    ],
)
@pytest.mark.parametrize("pattern", ["{}", "(see {}).", "见 {}，好", "[a]({})"])
def test_a_url_stays_whole(url, pattern):
    assert urls(pattern.format(url)) == [url]


@pytest.mark.parametrize(
    "pattern",
    [
        *["`{}`", "``a ` {}``", "`a\n{}`", "```\n{}\n```", "~~~sh\n{}", "````\n```\n{}\n````"],
        *["a\n\n    {}", "1. a\n   ```\n   {}\n   ```", "> ```\n> {}\n> ```", "```\r\n{}\r\n```"],
        *["- ```\n  {}\n  ```", "```\n    ```\n{}", "![a]({})", "![a][b]\n\n[b]: {}", "x{}"],
        '<img src="{}">',
    ],
)
def test_code_and_images_hold_no_links(pattern):
    assert urls(pattern.format(A)) == []


def test_links_side_by_side():
    for text in (f"{A},{B}", f"{A}、{B}", f"[a]({A})[b]({B})", f"{A}[[2]]({B})", f"{A}[b]({B})"):
        assert urls(text) == [A, B], text
    assert urls(f"[1][2]\n\n[2]: {B}\n[1]: {A}") == [A, B]


@pytest.mark.parametrize("first", [A, f"{A}/", "https://a.example/wiki/北京"])
@pytest.mark.parametrize("joint", ["和", "以及", "或者", "·"])
def test_a_conjunction_parts_two_urls(first, joint):
    assert urls(f"{first}{joint}{B}") == [first, B]


@pytest.mark.parametrize(
    ("url", "prose"),
    [
        ("https://a.example", "'s page"),
        ("https://a.example", ",and"),
        *(
            ("https://x.com/a_b/status/20", prose)
            for prose in ("'s", "–and", "-ok", "(new)", ".So")
        ),
        ("https://a.example", "的首页/about"),
        ("https://baike.baidu.com/item/北京/128981", "的内容"),
        ("https://a.example/s?wd=北京&rn=10", "可以看到"),
        ("https://a.example/报告.pdf", "第三页"),
    ],
)
def test_prose_after_a_finished_url(url, prose):
    assert urls(url + prose) == [url]


def test_a_definition_in_angle_brackets_is_taken_whole():
    assert urls(f"[a][1]\n\n[1]: <{A}/Yahoo!>") == [f"{A}/Yahoo!"]


def test_the_target_counts_and_not_the_label():
    assert find_links(f"[{A}]({B})") == [Link(B, 0, len(A + B) + 4, A, "inline")]
    assert urls(f"[![badge]({A})]({B})") == [B]


def test_markdown_escapes_are_undone():
    assert urls(r"[a](https://a.example/a\_\(b?c=1&amp;d=2) https://a.example/a\_b") == [
        "https://a.example/a_(b?c=1&d=2",
        "https://a.example/a_b",
    ]
    assert urls(r"https://a\.example/a\-b?c\=1\&d=2\#e") == ["https://a.example/a-b?c=1&d=2#e"]


@pytest.mark.parametrize(
    ("text", "closing"),
    [
        ("a\n```py\nx", "```"),
        ("~~~~\n~~~\n", "~~~~"),
        ("1. a\n   ```\n   x", "   ```"),
        ("> ```\n> x", "> ```"),
        ("```\nx\n```", None),
        ("a ``` b", None),
    ],
)
def test_closing_fence(text, closing):
    assert closing_fence(text) == closing


@given(markdown)
def test_a_paragraph_after_the_closing_fence_is_prose(text):
    closed = f"{text}\n{closing_fence(text) or ''}\n\n"
    assert all(end <= len(closed) for _, end in code_spans(f"{closed}after"))


@given(markdown | st.text())
def test_links_are_valid_ordered_and_apart(text):
    position = 0
    for link in find_links(text):
        assert position <= link.start < link.end <= len(text)
        assert normalize_url(link.url)
        position = link.end
