from collections.abc import Iterator
from dataclasses import replace

from ixc_assets.config import ClientConfig
from ixc_assets.diagnostics.check.results import CheckResult, failure
from ixc_assets.errors import IxcAssetsError
from ixc_assets.metrics.advice import config_advice, warehouse_advice


def check_metrics(client: ClientConfig, can_use_warehouse: bool) -> Iterator[CheckResult]:
    """Its results are not shareable, because they name streams as the user does."""
    advice = list(config_advice(client))
    try:
        advice += warehouse_advice(client) if can_use_warehouse else ()
    except IxcAssetsError as error:
        yield replace(failure(None, "metrics", error), shareable=False)
    yield from (CheckResult(None, "metrics", "note", each, shareable=False) for each in advice)
