import pytest
from django.template.loader import render_to_string

from tests.support.html import text


@pytest.mark.parametrize("name", ["400", "403", "403_csrf", "404", "413", "429", "500", "503"])
def test_each_renders_with_no_request_and_no_database(name):
    page = render_to_string(f"{name}.html")
    assert page.count("<h1>") == 1
    assert page.split('class="status-cards"')[1].split("</div>")[0].count('class="card ') == 3


def test_only_a_failed_post_is_told_how_to_get_back_to_what_was_typed(client, db):
    assert "Back button" in text(client.post(f"/unsubscribe/{'0' * 32}"))
    assert "Back button" not in text(client.get("/nowhere"))
