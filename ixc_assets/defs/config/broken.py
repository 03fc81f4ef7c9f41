"""The definitions that show the mistake of a client whose settings do not load."""

import dagster as dg

from ixc_assets.config import ClientConfig
from ixc_assets.config.cron import default_schedules
from ixc_assets.defs import names
from ixc_assets.errors import ConfigError
from ixc_assets.markdown import as_markdown


def config_error(client: ClientConfig, error: ConfigError) -> dg.Definitions:
    @dg.asset(
        key=dg.AssetKey([client.name, "config_error"]),
        group_name=client.identifier,
        description=as_markdown(f"This client does not sync. {error} {names.RELOAD}"),
    )
    def fail() -> None:
        raise dg.Failure(str(error))

    job = dg.define_asset_job(names.job_name(client.name), [fail])
    return dg.Definitions(assets=[fail], jobs=[] if client.streams else [job])


def failing_daily(client: str) -> dg.Definitions:
    """So that a client that cannot sync is noticed, also without a webhook."""
    schedule = dg.ScheduleDefinition(
        name=f"{names.job_name(client)}_schedule",
        job_name=names.job_name(client),
        cron_schedule=default_schedules(client)[0],
        execution_timezone="America/Sao_Paulo",
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    return dg.Definitions(schedules=[schedule])
