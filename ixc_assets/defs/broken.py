import dagster as dg

from ixc_assets.config.cron import default_schedules
from ixc_assets.config.loading import identifier
from ixc_assets.defs import names
from ixc_assets.errors import ConfigError
from ixc_assets.markdown import as_markdown


def config_error(client: str, error: ConfigError) -> dg.Definitions:
    """Stands in for the assets of a client whose settings do not load."""

    @dg.asset(
        key=dg.AssetKey([client, "config_error"]),
        group_name=identifier(client),
        description=as_markdown(f"Not syncing. Fix this, then reload: {error}"),
    )
    def fail() -> None:
        raise dg.Failure(str(error))

    return dg.Definitions(assets=[fail], jobs=[dg.define_asset_job(names.job_name(client), [fail])])


def failing_daily(client: str) -> dg.Definitions:
    """So that a client that cannot sync is noticed."""
    schedule = dg.ScheduleDefinition(
        name=f"{names.job_name(client)}_schedule",
        job_name=names.job_name(client),
        cron_schedule=default_schedules(client)[0],
        execution_timezone="America/Sao_Paulo",
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    return dg.Definitions(schedules=[schedule])
