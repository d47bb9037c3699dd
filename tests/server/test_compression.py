def test_pages_are_padded_at_random_and_static_files_are_not(db, client):
    def is_padded(path):
        answer = client.get(path, headers={"Accept-Encoding": "gzip"})
        assert answer["Content-Encoding"] == "gzip"
        # The padding is a file name, which this bit of gzip's header announces.
        return bool(answer.getvalue()[3] & 8)

    assert any(is_padded("/accounts/login/") for _ in range(5))
    assert not is_padded("/static/liars.css")
