"""The test alert and the test heartbeat of `check --send-test`."""

from collections.abc import Iterator

from ixc_assets import webhooks
from ixc_assets.config import ClientConfig
from ixc_assets.diagnostics.check.results import CheckResult


def send_test_alert(client: ClientConfig, tested: set[str]) -> Iterator[CheckResult]:
    """Calls each URL once, even if several clients share it."""
    if not (client.webhook_url or client.heartbeat_url):
        detail = "This client has no `webhook_url`, so no test was sent. Set one in the config."
        yield CheckResult(None, "alert", "failed", detail)
    if (url := client.webhook_url) and url not in tested:
        tested.add(url)
        text = f"This is a test from ixc-assets check. Alerts about {client.name} will arrive here."
        failure = webhooks.send(url, {"event": "test", "text": text, "client": client.name})
        yield _result("alert", "webhook_url", failure)
    if (url := client.heartbeat_url) and url not in tested:
        tested.add(url)
        yield _result("heartbeat", "heartbeat_url", webhooks.ping(url))


def _result(topic: str, setting: str, failure: str | None) -> CheckResult:
    if failure:
        detail = f"The test was not delivered ({failure}). Check `{setting}`."
        return CheckResult(None, topic, "failed", detail, shareable=False)
    return CheckResult(None, topic, "ok", "The test was delivered.")
