"""The first build of every metric and a night's build, beside the first load of their streams."""

from datetime import date, timedelta

import yaml

from benchmarks.mariadb.source import Source
from benchmarks.metrics import isp
from benchmarks.report import print_detail, print_result
from benchmarks.runner import Run
from ixc_assets.catalog.metrics import METRICS
from ixc_assets.simulator import Simulator

_BILLED = "FROM fn_areceber WHERE status <> 'C' AND liberado = 'S'"
_ACTIVE = "SELECT count(*) FROM cliente_contrato WHERE status = 'A'"
_FIGURES = {
    "SELECT sum(contratos) FROM isp.kpi_mrr WHERE dia = '{day}'": _ACTIVE,
    "SELECT ativos FROM isp.kpi_contratos ORDER BY mes DESC LIMIT 1": _ACTIVE,
    "SELECT sum(faturado) FROM isp.kpi_faturamento": f"SELECT sum(valor) {_BILLED}",
    "SELECT sum(valor_em_atraso) FROM isp.fato_contratos": (
        f"SELECT sum(valor_aberto) {_BILLED} AND data_vencimento < '{{day}}'"
    ),
    "SELECT sum(valor_liquido) FROM isp.kpi_recebimentos": (
        "SELECT sum(valor_liquido_recebido) FROM fn_movim_finan"
    ),
    "SELECT count(*) FROM isp.fato_ordens_servico WHERE finalizada": (
        "SELECT count(*) FROM su_oss_chamado WHERE status = 'F'"
    ),
}
"""Each of our figures, and the query that gives it in MariaDB."""


def time_builds(source: Source, contracts: int) -> None:
    _, small = _load_and_build(source, contracts // 10)
    load, large = _load_and_build(source, contracts)
    for label, build in large.items():
        share = build.seconds / load.seconds
        text = f"{label} takes {build.seconds:.1f} s, {share:.0%} of the first load"
        print_result(share < 0.5, f"{text} (target: under 50%)")
        few, many = small[label].peak_mb, build.peak_mb
        text = f"with ten times the rows, its peak memory goes from {few:.0f} to {many:.0f} MB"
        print_result(many < 1.2 * few, f"{text} (target: within 20%)")


def _load_and_build(source: Source, contracts: int) -> tuple[Run, dict[str, Run]]:
    now = Simulator().now().replace(microsecond=0)
    source.empty_the_warehouse()
    isp.fill(source, contracts, now)
    load = _sync(source, f"first load of {contracts:,} contracts")
    sizes = (
        f"{source.runner.sql(f'SELECT count(*) FROM isp.{s}')[0][0]:,} {s}" for s in isp.STREAMS
    )
    print_detail(f"rows: {', '.join(sizes)}")
    # For yesterday, so that every overdue invoice is a day older in the next build.
    builds = {"the first build": _build(source, "first build", now.date() - timedelta(days=1))}
    isp.change(source, contracts, now)
    _sync(source, "a night's sync")
    builds["a night's build"] = _build(source, "a night's build", now.date())
    report = source.runner.cli("report", "--output", str(source.runner.folder / "report.html"))
    print_detail(f"the report: {report.seconds:.1f} s, {report.peak_mb:.0f} MB")
    return load, builds


def _sync(source: Source, label: str) -> Run:
    _prepare(source, metrics=False)
    run = source.runner.cli("sync")
    print_detail(f"{label}: {run.seconds:.1f} s, {run.peak_mb:.0f} MB")
    return run


def _build(source: Source, label: str, day: date) -> Run:
    runner = source.runner
    _prepare(source, metrics=True)
    run = runner.python("-m", "benchmarks.metrics.build", str(day))
    print_detail(f"{label}: {run.seconds:.1f} s, {run.peak_mb:.0f} MB")
    tables = runner.sql(
        f"""SELECT stream, extract(epoch FROM finished_at - started_at), rows_inserted
            FROM etl.stream_runs ORDER BY id DESC LIMIT {len(METRICS)}"""
    )
    assert {name for name, *_ in tables} == {*METRICS}, "some metrics were not built"
    for name, seconds, rows in reversed(tables):
        print_detail(f"  {name}: {seconds:.1f} s, {rows:,} rows written")
    for ours, theirs in _FIGURES.items():
        found, expected = runner.sql(ours.format(day=day)), source.sql(theirs.format(day=day))
        assert found == expected, f"{ours} gives {found}, and MariaDB has {expected}"
    return run


def _prepare(source: Source, *, metrics: bool) -> None:
    endpoints = [{"name": name} for name in isp.STREAMS]
    client = {"mariadb": {"dsn": source.url("mariadb")}, "metrics": metrics, "endpoints": endpoints}
    source.runner.config.write_text(yaml.safe_dump({"isp": client}))
    source.flush()
    source.runner.vacuum()
