"""QR codes, and the address that a phone should be given in one."""

import ipaddress
import re
from functools import lru_cache
from typing import Literal
from urllib.parse import urlsplit

import ifaddr
import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

# What containers, virtual machines and VPNs call their interfaces. No phone is on those networks.
_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|lx[cd]|incus|cni|podman|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|vpn|wireguard|tailscale|zerotier|tunnel",
    re.IGNORECASE,
)
# The likeliest to be a home's comes first.
_HOME_NETWORKS = [
    ipaddress.ip_network(each)
    for each in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "fc00::/7")
]


def svg(url: str) -> SafeString:
    """Black on white in either theme, since many cameras read nothing else. A sheet sizes `.qr`."""
    # Not translated: markup.
    return format_html(
        '<svg class="qr" role="img" aria-label="{}" shape-rendering="crispEdges"{}',
        _("A QR code of the link"),
        mark_safe(_drawing(url).removeprefix("<svg")),
    )


@lru_cache(maxsize=256)
def _drawing(url: str) -> str:
    code = segno.make_qr(url, error="m")
    return code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)


def reachable_url(request: HttpRequest, path: str) -> str:
    """The path's address for another device, if there is one. See `why_unreachable`."""
    if not _listens_everywhere():
        return settings.SITE_URL + path
    asked_for = request.build_absolute_uri(path)
    # SERVER_NAME is the server's end of the connection.
    host, arrived_at = _host_of(asked_for), request.META["SERVER_NAME"]
    # Phones seldom know a machine by its bare name, which is what `liars serve` prints.
    is_own_name = host == _host_of(settings.SITE_URL)
    # "localhost" that came in by another interface was forwarded into a container, whose addresses
    # are not the machine's.
    is_on_this_machine = _is_this_device(host) and _is_this_device(arrived_at)
    if (is_own_name or is_on_this_machine) and (address := _home_address(":" in arrived_at)):
        return f"http://{address}:{urlsplit(settings.SITE_URL).port}{path}"
    return asked_for


def why_unreachable(url: str) -> Literal["setting", "loopback", "unknown_address"] | None:
    """What the operator must change before a phone can open what `reachable_url` gave."""
    if not _is_this_device(_host_of(url)):
        return None
    if settings.PUBLIC_URL:
        return "setting"
    return "unknown_address" if _listens_everywhere() else "loopback"


def _listens_everywhere() -> bool:
    """On every interface, and with no LIARS_URL to say which is meant."""
    return "*" in settings.ALLOWED_HOSTS


def _host_of(url: str) -> str:
    return urlsplit(url).hostname or ""


def _is_this_device(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _home_address(is_ipv6: bool) -> str | None:
    """The site listens on one version of IP only."""
    found = [
        ipaddress.ip_interface(f"{each.ip[0] if is_ipv6 else each.ip}/{each.network_prefix}")
        for adapter in ifaddr.get_adapters()
        if not _VIRTUAL.search(adapter.nice_name)
        for each in adapter.ips
        if each.is_IPv6 == is_ipv6
    ]
    for network in _HOME_NETWORKS:
        for each in found:
            # An address that is alone on its network is the end of a tunnel.
            if each.ip in network and each.network.num_addresses > 1:
                return f"[{each.ip}]" if is_ipv6 else str(each.ip)
    return None
