from collections import Counter, defaultdict
from datetime import date, timedelta

from ixc_assets.catalog.metrics import METRIC_TABLES, METRICS
from ixc_assets_tests.harness import build_metrics
from ixc_assets_tests.metrics import answers
from ixc_assets_tests.metrics.business import STREAMS


def test_every_metric_agrees_with_python_over_five_months(business):
    archived = {"keep_deleted": True, "max_deletes": "100%"}
    business.use(*STREAMS, recebimentos=archived, titulos=archived, contratos=archived)
    business.add_lookups()
    first, expected = date(2023, 11, 1), defaultdict(list)
    for today in (date(2023, 12, 31), date(2024, 2, 29), date(2024, 3, 15)):
        business.work(first, today)
        for stream in ("contratos", "titulos"):
            business.tables[stream].delete(*business.tables[stream].keys()[3:9])
        business.sync()
        build_metrics(business.isp.client(), today)
        for metric in METRICS:
            kept = expected[metric.name] if metric.is_snapshot else []
            expected[metric.name] = [*kept, *getattr(answers, metric.name)(business.rows, today)]
            found = business.table(metric.name, ", ".join(metric.own_columns))
            assert Counter(found) == Counter(expected[metric.name]), metric.name
        first = today + timedelta(1)

    assert business.isp.value("SELECT count(_deleted_at) FROM ixc.contratos") == 12
    for metric in METRICS:
        for figure in metric.figures:
            assert business.isp.value(f"SELECT sum({figure}) FROM ixc.{metric.name}"), figure
    assert tuple(metric.name for metric in METRICS) == METRIC_TABLES
