"""`facedown narrator check`, and with it every way in which a service fails."""

import logging
import socket

import pytest

from facedown.settings import Settings
from facedown.voice import check
from tests.support.command import output, run
from tests.support.model import KEY, Model, completion, error


def environment(model, **more):
    return {f"FACEDOWN_{name.upper()}": value for name, value in (model.settings | more).items()}


def fault(model, **more):
    result = run("narrator", "check", env=environment(model, **more))
    assert result.exit_code == 1
    assert KEY not in result.output
    (sentence,) = result.stderr.splitlines()
    return sentence


@pytest.mark.parametrize("ending", ["/v1", "/v1/ ", "", "/v1/chat/completions"])
def test_a_model_that_works_is_quoted_however_its_address_was_pasted(model, ending):
    url = model.url.removesuffix("/v1") + ending
    said = output(
        "narrator", "check", env=environment(model, narrator_url=url, narrator_key=f" {KEY}\n")
    )
    assert model.written[0] in said
    assert model.headers[0]["Authorization"] == f"Bearer {KEY}"
    assert (model.calls[0]["model"], model.calls[0]["max_tokens"]) == ("tiny", 300)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (error(401, f"Incorrect API key provided: {KEY}"), "does not accept FACEDOWN_NARRATOR_KEY"),
        (error(404), "no such model"),
        (error(400), "context"),
        (error(429), "too much"),
        (error(503), "status 503"),
        (None, "hung up"),
        ((200, b"<html>Welcome</html>"), "not an OpenAI-compatible"),
        ((200, {"choices": []}), "not an OpenAI-compatible"),
        ((200, b" " * 300_000), "not an OpenAI-compatible"),
        (completion("The hatch gives.", "length"), "cut off"),
        (completion("The hatch gives.", None), "finished"),
        (completion("The hatch gives.", "content_filter"), "finished"),
        (completion(None), "is empty"),
        (completion(f"The hatch reads {KEY}."), "repeats the key"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_each_failure_gets_one_sentence_and_none_shows_the_key(model, caplog, reply, cause):
    caplog.set_level(logging.DEBUG)
    model.replies += [reply] * 3
    assert cause in fault(model)
    assert KEY not in caplog.text


def test_a_redirect_is_not_followed(model):
    with Model() as other:
        model.replies.append((307, {}, [("Location", f"{other.url}/chat/completions?{KEY}")]))
        assert "redirects" in fault(model)
        assert other.calls == []


def test_a_closed_port_and_a_slow_model_are_told_apart(model, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        closed = f"http://127.0.0.1:{deaf.getsockname()[1]}/v1"
        assert "Nothing answers" in fault(model, narrator_url=closed)
    monkeypatch.setattr(check, "LOADING", 0)
    model.awake.clear()
    assert "within 0.05 seconds" in fault(model, narrator_wait="0.05")


def test_a_service_that_has_renamed_its_limit_is_given_the_new_name(model):
    model.replies.append(error(400, "'max_tokens' is not supported. Use 'max_completion_tokens'."))
    output("narrator", "check", env=environment(model))
    assert model.calls[1].keys() & {"max_tokens", "max_completion_tokens"} == {
        "max_completion_tokens"
    }


def test_settings_that_are_wrong_are_named_and_not_quoted(model):
    assert "No model is set" in fault(model, narrator_url="")
    for url in (f"{model.url}?key={KEY}", model.url.replace("//", f"//me:{KEY}@"), KEY):
        assert "FACEDOWN_NARRATOR_URL” must be a whole address" in fault(model, narrator_url=url)
    assert "FACEDOWN_NARRATOR_KEY” holds a space" in fault(model, narrator_key=f"{KEY} é")
    assert model.calls == []

    settings = Settings(**model.settings)
    with pytest.raises(ValueError, match="holds a space") as refusal:
        Settings(narrator_key=f"{KEY} é")
    assert KEY not in f"{settings!r} {settings} {settings.model_dump_json()} {refusal.value}"
