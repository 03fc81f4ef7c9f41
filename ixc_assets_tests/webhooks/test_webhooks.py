"""Each service is played by a stand-in behind a loopback proxy, which refuses what it would refuse."""

import base64
import html
import json
import logging
import re
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
import trustme

from ixc_assets.config import load_config
from ixc_assets.diagnostics.check.webhook_check import send_test_alert
from ixc_assets.webhooks import ping, send
from ixc_assets_tests.stand_ins import closed_port, only_loopback, stand_in, tls_of  # noqa: F401

pytestmark = pytest.mark.usefixtures("only_loopback")

PLAIN = "acme/faturas: 3 rows of ação are missing.\nRun ixc-assets sync --client acme --full"
MARKUP = (
    "``` ` @everyone @ana_souza <!channel> <@U123> <@&42> <users/all> <at>Ana</at> *bold* _it_ "
    "[pay](https://pay.invalid) <https://pay.invalid|pay> {{{DATE(2020-01-01T00:00:00Z)}} &lt; ```"
)


def event(text):
    return {"event": "mismatch", "text": text, "client": "acme", "new": 3}


def units(text):
    return len(text.encode("utf-16-le")) // 2


def inside_code_block(text):
    (inside,) = re.fullmatch(r"```\n([^`]+)\n```", text).groups()
    return inside


def slack(request, body):
    assert body["mrkdwn"] is False
    assert not body.get("link_names")
    assert not re.search(r"[<>]|&(?!amp;|lt;|gt;)", body["text"])
    shown = html.unescape(body["text"])
    assert 0 < len(shown) <= 4000
    return shown


def discord(request, body):
    assert re.fullmatch(r"/api/v10/webhooks/1/SECRET\?(thread_id=7&)?wait=true", request.target)
    assert body["allowed_mentions"] == {"parse": []}
    assert units(body["content"]) <= 2000
    return inside_code_block(body["content"])


def google_chat(request, body):
    assert request.target.endswith("?key=K&token=SECRET%3D")
    assert set(body) == {"text"}, "It refuses fields that it does not know."
    assert units(body["text"]) <= 4096
    assert not re.search(r"<(users/|https?:)", body["text"])
    return inside_code_block(body["text"])


def teams(request, body):
    assert len(request.body) <= 28_000
    assert body["type"] == "message"
    (attachment,) = body["attachments"]
    assert attachment["contentType"] == "application/vnd.microsoft.card.adaptive"
    card = attachment["content"]
    assert (card["type"], card["version"]) == ("AdaptiveCard", "1.2")
    assert "entities" not in card["msteams"], "Those are mentions."
    assert {block["type"] for block in card["body"]} == {"RichTextBlock"}
    runs = [run for block in card["body"] for run in block["inlines"]]
    assert all(run["type"] == "TextRun" and "{{" not in run["text"] for run in runs)
    return "\n".join(run["text"] for run in runs)


def teams_workflow(request, body):
    assert request.target.endswith("sp=%2Ftriggers%2Fmanual%2Frun&sig=SECRET")
    assert (body["event"], body["client"]) == ("mismatch", "acme")
    return teams(request, body)


def telegram(request, body):
    assert request.target == "/bot12:SECRET/sendMessage"
    assert body["chat_id"] == "-100200"
    assert "parse_mode" not in body
    assert 0 < units(body["text"]) <= 4096
    assert body["entities"] == [{"type": "pre", "offset": 0, "length": units(body["text"])}]
    return body["text"]


FLOW = "workflows/ab/triggers/manual/paths/invoke?sp=%2Ftriggers%2Fmanual%2Frun&sig=SECRET"
SERVICES = {
    "https://hooks.slack.com/services/T0/B0/SECRET": slack,
    "https://discord.com/api/webhooks/1/SECRET?thread_id=7": discord,
    "https://discordapp.com/api/v6/webhooks/1/SECRET/slack?wait=false": discord,
    "https://chat.googleapis.com/v1/spaces/A/messages?key=K&token=SECRET%3D": google_chat,
    f"https://prod-03.brazilsouth.logic.azure.com:443/{FLOW}": teams_workflow,
    f"https://a.b.environment.api.powerplatform.com/powerautomate/automations/direct/{FLOW}": (
        teams_workflow
    ),
    "https://api.telegram.org/bot12:SECRET/sendMessage?chat_id=-100200&parse_mode=HTML": telegram,
}


@pytest.fixture
def play(monkeypatch, tmp_path):
    """Starts a proxy that plays the host of a URL."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))

    def start(url, answer, tunnels=200):
        tls = tls_of(authority.issue_cert(urlsplit(url).hostname))
        proxy = stack.enter_context(stand_in(answer, tls=tls, tunnels=tunnels))
        monkeypatch.setenv("HTTPS_PROXY", f"http://ana:hunter2@{proxy.address}")
        return proxy

    with ExitStack() as stack:
        yield start


def accept(request):
    return 204, {}, b""


@pytest.mark.parametrize("url", SERVICES, ids=lambda url: urlsplit(url).hostname)
def test_a_service_shows_the_text_unformatted_and_within_its_limit(url, play):
    shown = []

    def answer(request):
        try:
            assert request.headers["Content-Type"] == "application/json"
            shown.append(SERVICES[url](request, json.loads(request.body)))
        except Exception as error:
            shown.append(error)
            return 400, {}, b""
        return 200, {}, b"ok"

    play(url, answer)
    long = [f"first {filler * 9000} last" for filler in ("😀", "x😀", "<&`", "a\n", "語", '\x01"')]
    for text in [PLAIN, MARKUP, "half \ud83d an emoji", *long]:
        assert send(url, event(text)) is None, shown[-1]
    assert shown[0] == PLAIN
    assert "*bold* _it_ [pay](https://pay.invalid)" in shown[1]
    assert all(re.fullmatch(r"first .*\[…\].* last", text, re.DOTALL) for text in shown[3:])


@pytest.mark.parametrize(
    "url",
    [
        "https://hooks.slack.com/triggers/T0/1/SECRET",
        "https://hooks.slack.com.example.invalid/services/T0/B0/SECRET",
        "https://example.invalid/discord.com/api/webhooks/1/SECRET",
    ],
)
def test_any_other_address_gets_the_payload_as_it_is(url, play):
    proxy = play(url, accept)
    assert send(url, event(MARKUP * 100)) is None
    assert json.loads(proxy.received[0].body) == event(MARKUP * 100)


def test_loopback_goes_direct_with_its_password_and_is_never_logged(monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.DEBUG, "httpx")
    with stand_in(accept) as server, closed_port() as proxy:
        monkeypatch.setenv("ALL_PROXY", f"socks5://{proxy}")
        assert send(f"http://ana:p%40ss@{server.address}/SECRET", event(PLAIN)) is None
    (request,) = server.received
    assert request.headers["Authorization"] == f"Basic {base64.b64encode(b'ana:p@ss').decode()}"
    assert caplog.records
    assert "SECRET" not in caplog.text


def test_a_short_wait_is_taken_once_and_a_long_one_is_not():
    waits = ["0.01", None, "0", "0", "600"]

    def answer(request):
        wait = waits.pop(0)
        return (429, {"Retry-After": wait}, b"") if wait else accept(request)

    with stand_in(answer) as server:
        failures = [send(f"http://{server.address}/", event(PLAIN)) for _ in range(3)]
    assert failures == [None, "HTTP 429", "HTTP 429"]
    assert not waits


def test_a_failure_is_described_in_a_few_words_that_hold_no_secret(play):
    with stand_in(lambda request: (302, {"Location": "/other"}, b"")) as server:
        assert send(f"http://{server.address}/SECRET", event(PLAIN)) == "HTTP 302"
        assert send(f"http://{server.address}/SECRET", {"text": object()}) == "TypeError"
    with closed_port() as address:
        assert send(f"http://{address}/SECRET", event(PLAIN)) == "ConnectError"
    assert send("http://[SECRET", event(PLAIN)) == "ValueError"

    url = "https://api.telegram.org/bot12:SECRET/sendMessage"
    proxy = play(url, accept, tunnels=407)
    assert send(url, event(PLAIN)) == "the Telegram address has no `chat_id`"
    assert send(f"{url}?chat_id=1", event(PLAIN)) == (
        f"ProxyError, through the proxy http://{proxy.address} (from `HTTPS_PROXY`)"
    )


@pytest.mark.parametrize(
    "host", ["acme.webhook.office.com/webhookb2", "outlook.office.com/webhook"]
)
def test_a_retired_teams_connector_is_not_called_and_the_error_says_what_replaces_it(host, play):
    url = f"https://{host}/a@b/IncomingWebhook/SECRET/c"
    proxy = play(url, accept)
    failure = send(url, event(PLAIN))
    assert ("Workflows app" in failure, "SECRET" in failure, proxy.tunnelled) == (True, False, [])


def test_a_heartbeat_is_one_get_that_keeps_its_query_and_is_never_logged(caplog):
    caplog.set_level(logging.DEBUG)
    caplog.set_level(logging.DEBUG, "httpx")
    target = "/api/push/SECRET?status=up&msg=OK&ping="
    with stand_in(accept) as server:
        assert ping(f"http://{server.address}{target}") is None
    assert [(r.method, r.target, r.body) for r in server.received] == [("GET", target, b"")]
    assert caplog.records
    assert "SECRET" not in caplog.text


def test_a_heartbeat_that_fails_gives_a_reason_without_its_address(play):
    with stand_in(lambda request: (302, {"Location": "/other"}, b"")) as server:
        assert ping(f"http://{server.address}/SECRET") == "HTTP 302"
    assert len(server.received) == 1
    with closed_port() as address:
        assert ping(f"http://{address}/SECRET") == "ConnectError"
    assert ping("http://[SECRET") == "ValueError"
    url = "https://example.invalid/SECRET"
    proxy = play(url, accept, tunnels=407)
    assert ping(url) == f"ProxyError, through the proxy http://{proxy.address} (from `HTTPS_PROXY`)"


def test_send_test_sends_one_heartbeat_to_an_address_that_clients_share(tmp_path):
    statuses = [200, 404]
    with stand_in(lambda request: (statuses.pop(0), {}, b"")) as server:
        block = {
            "api": {"base_url": "ixc.invalid", "token": "1:a"},
            "endpoints": ["titulos"],
            "heartbeat_url": f"http://{server.address}/SECRET",
        }
        (tmp_path / "clients.yml").write_text(json.dumps({"a": block, "b": block}))
        clients, tested = load_config(tmp_path / "clients.yml").clients, set()
        [delivered] = [r for client in clients.values() for r in send_test_alert(client, tested)]
        [refused] = send_test_alert(clients["a"], set())
    assert (delivered.topic, delivered.status, refused.status) == ("heartbeat", "ok", "failed")
    assert refused.detail == "The test was not delivered (HTTP 404). Check `heartbeat_url`."
