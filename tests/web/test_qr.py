import re

import ifaddr
import pytest
import segno

from games.web import qr

LAPTOP = {
    "lo": ("127.0.0.1", 8),
    "docker0": ("172.17.0.1", 16),
    "br-5f2c": ("192.168.48.1", 20),
    "VirtualBox Host-Only Ethernet Adapter": ("192.168.56.1", 24),
    "utun3": ("10.8.0.6", 24),
    "office": ("192.168.200.7", 32),
    "eth0": ("169.254.3.3", 16),
    "wlan0": ("10.0.0.23", 24),
    "wlan0:v6": (("fd00::23", 0, 0), 64),
}
EVERYWHERE = {"ALLOWED_HOSTS": ["*"], "SITE_URL": "http://laptop:8000"}


@pytest.mark.parametrize(
    ("site", "host", "arrived_at", "origin", "obstacle"),
    [
        (EVERYWHERE, "localhost:8000", "127.0.0.1", "http://10.0.0.23:8000", None),
        (EVERYWHERE, "0.0.0.0:8000", "127.0.0.1", "http://10.0.0.23:8000", None),
        (EVERYWHERE, "laptop:8000", "127.0.1.1", "http://10.0.0.23:8000", None),
        (EVERYWHERE, "[::1]:8000", "::1", "http://[fd00::23]:8000", None),
        (EVERYWHERE, "cards.example.org", "10.0.0.23", "http://cards.example.org", None),
        # In a container, whose port is published as another.
        (EVERYWHERE, "localhost:81", "172.17.0.2", "http://localhost:81", "unknown_address"),
        (EVERYWHERE, "192.168.1.9:81", "172.17.0.2", "http://192.168.1.9:81", None),
        ({"SITE_URL": "http://10.0.0.23:80"}, "localhost", "10.0.0.23", None, None),
        ({"SITE_URL": "http://127.0.0.1:8000"}, "localhost", "127.0.0.1", None, "loopback"),
        ({"PUBLIC_URL": "https://example.org"}, "localhost", "127.0.0.1", None, None),
        ({"PUBLIC_URL": "http://localhost"}, "localhost", "172.18.0.4", None, "setting"),
    ],
)
def test_a_phone_gets_an_address_that_it_can_reach(
    rf, settings, monkeypatch, site, host, arrived_at, origin, obstacle
):
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(*ip, n)]) for n, ip in LAPTOP.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    settings.PUBLIC_URL = settings.SITE_URL = site.get("PUBLIC_URL")
    for name, value in site.items():
        setattr(settings, name, value)
    url = qr.reachable_url(rf.get("/", HTTP_HOST=host, SERVER_NAME=arrived_at), "/r/x")
    assert url == f"{origin or settings.SITE_URL}/r/x"
    assert qr.why_unreachable(url) == obstacle


def test_a_code_has_a_name_its_own_white_margin_and_no_inline_style():
    url = "http://10.0.0.23:8000/r/otter-lamp-river"
    drawing = qr.svg(url)
    side = len(segno.make_qr(url, error="m").matrix) + 8
    assert re.match(
        f'<svg class="qr" role="img" aria-label=.+ viewBox="0 0 {side} {side}"', drawing
    )
    assert f'<path fill="#fff" d="M0 0h{side}v{side}' in drawing
    assert "style" not in drawing
