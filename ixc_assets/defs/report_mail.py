"""`<client>/report_mail`: the step that mails the report that is due. The watch launches it."""

from collections.abc import Iterator
from typing import Any

import dagster as dg

from ixc_assets.config import ClientConfig
from ixc_assets.config.endpoints import REPORT_MAIL
from ixc_assets.defs import names
from ixc_assets.defs.steps import as_dagster_failure, recording_health
from ixc_assets.diagnostics.health_report import take_report
from ixc_assets.errors import WarehouseUnavailableError
from ixc_assets.monitoring.mail_rules import due_month
from ixc_assets.shell_commands import for_any_shell


def mail_assets(client: ClientConfig) -> list[dg.AssetsDefinition]:
    """Also for a client that has no recipient yet, so that setting `to` needs no Reload."""
    spec = dg.AssetSpec(
        dg.AssetKey([client.name, REPORT_MAIL]),
        group_name=client.identifier,
        skippable=True,
        description="Mails last month's report to the addresses under `report`, once a month. "
        "Materialize sends only what is due.",
    )

    @dg.multi_asset(
        name=names.op_name(client.name, REPORT_MAIL),
        specs=[spec],
        op_tags={names.CLIENT_TAG: client.name},
    )
    def send(context: dg.AssetExecutionContext) -> Iterator[Any]:
        # It imports the report, which no other run needs.
        from ixc_assets.mail.delivery import deliver

        report, sent = take_report(client), []
        month, mail = due_month(client, report.taken_at), report.mail
        with as_dagster_failure(client):
            if report.error:
                raise WarehouseUnavailableError(report.error)
            if mail and mail.due_since:
                with recording_health(client):
                    sent = deliver(client, month, report.mail_state.unsent, context.run.run_id)
        if sent:
            context.log.info(f"The report of {month:%Y-%m} was mailed. Recipients: {len(sent)}.")
            yield dg.MaterializeResult(
                metadata={"month": f"{month:%Y-%m}", "recipients": len(sent)}
            )
        else:
            why = (mail and mail.health.error) or "No report is due and ready."
            context.log.info(for_any_shell(f"Nothing was mailed. {why}", client))

    return [send] if client.metrics else []
