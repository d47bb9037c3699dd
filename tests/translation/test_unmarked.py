import pytest

from tests.translation import unmarked


@pytest.mark.slow
def test_all_text_is_marked():
    assert unmarked.unmarked() == []


@pytest.mark.parametrize(
    ("read", "bad", "good"),
    [
        (unmarked.in_python, 'raise Refusal("Too late.")', 'raise Refusal(_("Too late."))'),
        (unmarked.in_python, 'x = _(f"{n} cards")', 'x = _("%(n)d cards") % {"n": n}'),
        (unmarked.in_python, 'x = "Easy bot"', '# Not translated: a name.\nx = "Easy bot"'),
        (unmarked.in_python, 'x: "Bid" = "Call"', 'x: "Bid" = _("Call")'),
        (unmarked.in_template, "<p>Hello</p>", '<p>{% translate "Hello" %}</p>'),
        (unmarked.in_template, '<a aria-label="Back">', '<a aria-label="{{ back }}">'),
        (unmarked.in_template, '{% x title="Your turn" %}', '{% x title=_("Your turn") %}'),
        (unmarked.in_template, "{{ n|pluralize }}", "{{ n }}"),
        (unmarked.in_script, 'say("Try again.");', "say(note.dataset.again);"),
        (unmarked.in_stylesheet, 'p::after { content: "New"; }', 'p::after { content: "›"; }'),
    ],
)
def test_it_tells_marked_text_from_unmarked(read, bad, good):
    assert (len(read(bad)), read(good)) == (1, [])
