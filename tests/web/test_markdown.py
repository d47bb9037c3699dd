import pytest

from liars.lib.markdown import as_html, as_text

REL = 'rel="nofollow noopener noreferrer"'


@pytest.mark.parametrize(
    ("source", "html", "text"),
    [
        ("**Go**\n_now_", "<p><strong>Go</strong><br>\n<em>now</em></p>", "Go\nnow"),
        ("# Hall", "<p><strong>Hall</strong></p>", "Hall"),
        ("- a\n- `b`", "<ul>\n<li>a</li>\n<li><code>b</code></li>\n</ul>", "• a\n• b"),
        ("3. a", '<ol start="3">\n<li>a</li>\n</ol>', "3. a"),
        ("> a", "<blockquote>\n<p>a</p>\n</blockquote>", "“a”"),
        (
            "[Map](https://a.test/?b&c)",
            f'<p><a href="https://a.test/?b&amp;c" {REL}>Map</a></p>',
            "Map (https://a.test/?b&c)",
        ),
        (
            "https://a.test/b_c_d.",
            f'<p><a href="https://a.test/b_c_d" {REL}>https://a.test/b_c_d</a>.</p>',
            "https://a.test/b_c_d.",
        ),
        ("<a@b.test>", f'<p><a href="mailto:a@b.test" {REL}>a@b.test</a></p>', "a@b.test"),
    ],
)
def test_the_subset_reads_well_as_html_and_as_text(source, html, text):
    assert (as_html(source).strip(), as_text(source)) == (html, text)


@pytest.mark.parametrize(
    "source",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1))",
        "[a](JaVa&#83;cript:alert(1))",
        "<data:text/html,x>",
        "[a](/accounts/logout)",
    ],
)
def test_anything_else_stays_text(source):
    assert "<" not in as_html(source).strip().removeprefix("<p>").removesuffix("</p>")
    assert as_text(source) == source


def test_an_image_is_only_a_link():
    assert "<img" not in as_html("![a](https://a.test/a.png)")


def test_deep_emphasis_breaks_nothing():
    assert as_text("*" * 999 + "a" + "*" * 999) == "a"
