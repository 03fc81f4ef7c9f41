import dagster as dg

from ixc_assets.config.cron import default_schedules
from ixc_assets.config.loading import identifier
from ixc_assets.defs import names
from ixc_assets.errors import ConfigError


def broken_client(client: str, error: ConfigError) -> dg.Definitions:
    """Stands in for a client whose settings do not load, and fails daily so that it is noticed."""

    @dg.asset(
        key=dg.AssetKey([client, "config_error"]),
        group_name=identifier(client),
        description=names.as_markdown(f"Not syncing. Fix this, then reload: {error}"),
    )
    def config_error() -> None:
        raise dg.Failure(str(error))

    job = dg.define_asset_job(names.job_name(client), [config_error])
    schedule = dg.ScheduleDefinition(
        job=job,
        cron_schedule=default_schedules(client)[0],
        execution_timezone="America/Sao_Paulo",
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    return dg.Definitions(assets=[config_error], jobs=[job], schedules=[schedule])
