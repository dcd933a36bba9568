"""A picture on a slow line has longer than any other request."""

import pytest

from facedown.web.connections import limits, requests


@pytest.mark.parametrize(
    ("refused", "longest"), [(False, limits.LONGEST_UPLOAD), (True, limits.LONGEST)]
)
def test_only_a_long_body_that_is_welcome_earns_more_time(monkeypatch, refused, longest):
    monkeypatch.setattr(requests, "monotonic", lambda: 0)
    line = requests.Requests()
    line.measure(b"POST / HTTP/1.1\r\nHost: x\r\nContent-Length: 30000000\r\n\r\n")
    line.unanswered -= refused
    line.measure(bytes(20_000_000))
    assert line.due == longest
