"""Says how far an unfinished full load has come."""

from ixc_assets.monitoring.health import StreamHealth, shown


def load_progress(health: StreamHealth) -> str | None:
    if not (load := health.load):
        return None
    rows = f"{load.rows:,} rows"
    if load.expected_rows:
        # IXC may have more rows now than it counted when the run began.
        percent = min(100, 100 * load.rows // load.expected_rows)
        rows = f"{load.rows:,} of about {load.expected_rows:,} rows ({percent}%)"
    if health.loading:
        return f"A load is running, and has read {rows}."
    return (
        f"An unfinished load has read {rows}. Its last progress was at {shown(load.progressed_at)}."
    )
