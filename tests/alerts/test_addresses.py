"""The guard only reads text, so nothing here opens a connection."""

import pytest
from pydantic import ValidationError

from facedown.alerts.addresses import Addresses, to_base64
from facedown.engine.errors import Malformed
from facedown.settings import Settings

ADDRESSES = Addresses(["ntfy.example.org", "192.0.2.7:8080"], "http://ntfy.example.net/sub")
KEYS = to_base64(b"\x04" + bytes(64)), to_base64(bytes(16))
HOOK = "https://discord.com/api/v10/webhooks/12/a-B_c"


@pytest.mark.parametrize(
    ("kind", "typed", "clean"),
    [
        ("ntfy", " HTTPS://NTFY.sh:443/My-topic/#x\n", "https://ntfy.sh/My-topic"),
        ("ntfy", "https://ntfy.example.org/t?auth=abc", None),
        ("ntfy", "http://192.0.2.7:8080/t", None),
        ("ntfy", "http://ntfy.example.net/sub/t", None),
        ("discord", "<https://discordapp.com/api/webhooks/12/a-B_c>", HOOK),
        ("discord", "https://ptb.discord.com/api/webhooks/12/a-B_c/github", HOOK),
        ("discord", f"{HOOK}?thread_id=5", None),
        ("push", "https://fcm.googleapis.com/fcm/send/a:b", None),
        ("push", "https://updates.push.services.mozilla.com/wpush/v2/a", None),
        ("push", "https://web.push.apple.com/a", None),
        ("push", "https://wns2-par02p.notify.windows.com/w/?token=a%2b", None),
    ],
)
def test_an_address_as_people_paste_it_is_taken(kind, typed, clean):
    assert ADDRESSES.read(kind, typed, *KEYS).url == (clean or typed)


@pytest.mark.parametrize(
    ("kind", "typed", "cause"),
    [
        ("ntfy", "https://elsewhere.example/t", "elsewhere.example"),
        ("ntfy", "https://ntfy.sh.example/t", "FACEDOWN_ALERT_HOSTS"),
        ("ntfy", "http://ntfy.sh/t", "http://ntfy.sh"),
        ("ntfy", "https://ntfy.sh:8443/t", "ntfy.sh:8443"),
        ("ntfy", "http://192.0.2.7/t", "192.0.2.7"),
        ("ntfy", "http://ntfy.example.org:22/t", ":22"),
        ("ntfy", "https://discord.com/t", "that kind"),
        ("push", "http://ntfy.example.net/sub/t", "that kind"),
        ("push", "https://notpush.apple.com/a", "that kind"),
        ("ntfy", "https://ntfy.sh@elsewhere.example/t", "plain web address"),
        ("ntfy", "https://elsewhere.example\\.ntfy.sh/t", "plain web address"),
        ("ntfy", "https://ntfy.sh/t\r\nHost: x", "plain web address"),
        ("ntfy", "https://ntfy.ſh/t", "plain web address"),
        ("ntfy", "ftp://ntfy.sh/t", "plain web address"),
        ("ntfy", "", "plain web address"),
        ("ntfy", "https://ntfy.sh", "topic"),
        ("ntfy", "https://ntfy.sh/../t", "topic"),
        ("ntfy", "https://ntfy.sh/" + "t" * 65, "topic"),
        ("ntfy", "https://ntfy.sh/" + "t" * 2000, "limit is 2000"),
        ("discord", "https://discord.com/channels/1/2", "Copy Webhook URL"),
    ],
)
def test_any_other_is_refused_with_its_cause(kind, typed, cause):
    with pytest.raises(Malformed, match=cause):
        ADDRESSES.read(kind, typed, *KEYS)


@pytest.mark.parametrize("keys", [("", ""), (KEYS[0], "short"), ("é", KEYS[1]), KEYS[::-1]])
def test_web_push_needs_a_browsers_keys(keys):
    with pytest.raises(Malformed, match="p256dh"):
        ADDRESSES.read("push", "https://web.push.apple.com/a", *keys)


def test_a_new_topic_is_on_the_operators_server_and_cannot_be_guessed():
    one, other = ADDRESSES.new_topic(), ADDRESSES.new_topic()
    assert ADDRESSES.read("ntfy", one).url == one != other
    assert len(one.removeprefix("http://ntfy.example.net/sub/facedown-")) == 24


def test_the_settings_are_read_as_typed_or_refused():
    settings = Settings(alert_hosts=" A.example, [::1]:81,", ntfy_url="https://N.example:443/")
    assert (settings.alert_hosts, settings.ntfy_url) == ("a.example,[::1]:81", "https://n.example")
    for wrong in ({"alert_hosts": "https://a.example/"}, {"ntfy_url": "a.example"}):
        with pytest.raises(ValidationError, match="such as"):
            Settings(**wrong)
