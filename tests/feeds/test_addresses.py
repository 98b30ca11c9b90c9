"""The address rule, as a pure function: nothing here opens a connection."""

from ipaddress import IPv4Address, IPv6Address, ip_address

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from apps.feeds.engine.addresses import is_local_name, may_connect, networks, typed_address

PRIVATE = [
    *["127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1", "100.64.0.1", "0.0.0.0"],
    *["192.0.0.100", "224.0.0.1", "255.255.255.255", "::1", "::", "fe80::1", "fd00::1", "fec0::1", "ff02::1"],
    *["::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "2002:a00:1::"],
]


def test_private_and_special_addresses_are_refused_and_public_ones_are_not():
    assert [address for address in PRIVATE if may_connect(ip_address(address))] == []
    assert all(may_connect(ip_address(address)) for address in ["93.184.216.34", "2606:2800:220:1::1"])


def test_an_allowed_network_opens_only_itself():
    allowed = networks("10.1.0.0/16, ::1")
    assert [address for address in PRIVATE if may_connect(ip_address(address), allowed)] == [
        "10.1.2.3",
        "::1",
    ]


@settings(derandomize=True, deadline=None)
@given(st.ip_addresses(v=4) | st.ip_addresses(network="10.0.0.0/8"))
def test_an_address_inside_an_ipv6_one_is_judged_as_itself(address: IPv4Address):
    wrapped = [f"::ffff:{address}", f"64:ff9b::{address}", 0x2002 << 112 | int(address) << 80]
    assert {may_connect(IPv6Address(form)) for form in wrapped} == {may_connect(address)}


def test_local_names():
    assert all(map(is_local_name, ["intranet", "printer.local", "wiki.corp.internal.", "a.localhost"]))
    assert not is_local_name("news.example")


@pytest.mark.parametrize(
    ("typed", "whole"),
    [
        (" News.Example/RSS#top ", "https://news.example/RSS"),
        ("feed://news.example/rss", "https://news.example/rss"),
        ("news.example:8080", "https://news.example:8080"),
        ("<http://news.example/?a=1>", "http://news.example/?a=1"),
    ],
)
def test_pasted_addresses(typed, whole):
    assert typed_address(typed) == whole


@pytest.mark.parametrize(
    "typed",
    ["ftp://news.example", "javascript:x", "https://", "two words", "https://a:b@news.example", "a" * 3000],
)
def test_other_things_are_refused(typed):
    with pytest.raises(ValueError, match="address"):
        typed_address(typed)
