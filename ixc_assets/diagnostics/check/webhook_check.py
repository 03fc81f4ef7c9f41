"""The test alert of `check --send-test`."""

from collections.abc import Iterator

from ixc_assets import webhooks
from ixc_assets.config import ClientConfig
from ixc_assets.diagnostics.check.results import CheckResult


def send_test_alert(client: ClientConfig, tested: set[str]) -> Iterator[CheckResult]:
    """Sends one alert to each URL, even if several clients share it."""
    if not (url := client.webhook_url):
        detail = "This client has no `webhook_url`, so no test was sent. Set one in the config."
        yield CheckResult(None, "alert", "failed", detail)
    elif url not in tested:
        tested.add(url)
        text = f"This is a test from ixc-assets check. Alerts about {client.name} will arrive here."
        if reason := webhooks.send(url, {"event": "test", "text": text, "client": client.name}):
            detail = f"The test was not delivered ({reason}). Check `webhook_url`."
            yield CheckResult(None, "alert", "failed", detail, shareable=False)
        else:
            yield CheckResult(None, "alert", "ok", "The test was delivered.")
