import gzip

from tests.support import tables

GZIP = {"Accept-Encoding": "gzip"}


def test_a_page_is_compressed_and_its_updates_are_not(ada, bo, pages):
    client, path = pages(ada), f"/m/{tables.start(ada, bo).pk}"
    assert b"<!doctype html>" in gzip.decompress(client.get(path, headers=GZIP).content)
    update = client.get(f"{path}/updates", headers=GZIP | {"HX-Request": "true"})
    assert (update.status_code, update.get("Content-Encoding")) == (200, None)


def test_a_compressed_file_is_not_sent_again_until_it_changes(db, client):
    first = client.get("/static/liars.css", headers=GZIP)
    assert b":root" in gzip.decompress(first.getvalue())
    again = client.get("/static/liars.css", headers=GZIP | {"If-None-Match": first["ETag"]})
    assert again.status_code == 304
