"""Compares the drivers that `pip` can install without a compiler, on Linux for Arm and for x86.

The client's CPU seconds for 500,000 invoices, on the machine of docs/performance.md. The server
takes about 1.3 s for plain columns, and 1.8 s when it joins each row into one value.

    Driver                                     SSLContext  Plain  Joined
    PyMySQL 1.2.4                              yes          10.6     1.1
    asyncmy 0.3.0                              yes           1.1     0.3
    mariadb 2.0.0rc2, binary                   no            4.7     0.2
    mariadb 2.0.0rc2, pure Python              no           12.8     1.2
    mysql-connector-python 26.10, pure Python  no            6.8     2.2

We use PyMySQL with joined rows, which are also what a checksum covers. `tls_fingerprint` needs an
SSLContext, and asyncmy works only with asyncio, whereas a sync uses threads.
"""

from concurrent.futures import ProcessPoolExecutor
from importlib.metadata import PackageNotFoundError, version
from multiprocessing import get_context
from statistics import median

from benchmarks.mariadb.driver_reads import CHOSEN, DRIVERS, read
from benchmarks.mariadb.source import DATABASE, USER, Source
from benchmarks.mariadb.tables import INVOICES, fill_invoices
from benchmarks.report import print_detail, print_not_measured

_ROWS_A_STATEMENT = 2_000


def compare_drivers(source: Source, rows: int, repeats: int) -> None:
    fill_invoices(source.server, DATABASE, rows)
    source.flush()
    source.sql("SET GLOBAL userstat = 1")
    columns = source.sql(f"SHOW COLUMNS FROM {INVOICES.name}")
    cells = (f"CONCAT_WS('', {name})" if null == "YES" else name for name, _, null, *_ in columns)
    line = f"CONCAT_WS(CAST(x'ff' AS BINARY), {', '.join(cells)})"
    totals = {}
    for name, driver in DRIVERS.items():
        try:
            release = version(driver.package)
            plain = _cpu_seconds(source, name, "*", rows)
        except PackageNotFoundError:
            print_not_measured(name, "install it with `pip install --group bench`")
            continue
        except ImportError as error:
            print_not_measured(name, f"it does not load on this system ({error})")
            continue
        runs = [_cpu_seconds(source, name, line, rows) for _ in range(repeats)]
        joined = [median(side) for side in zip(*runs, strict=True)]
        totals[name] = sum(joined)
        print_detail(
            f"{name} {release} ({driver.licence}; "
            f"{'accepts' if driver.accepts_ssl_context else 'does not accept'} an SSLContext). "
            f"CPU seconds of client + server: plain columns {plain[0]:.2f} + {plain[1]:.2f}, "
            f"joined {joined[0]:.2f} + {joined[1]:.2f}"
        )
    best = min((name for name in totals if DRIVERS[name].accepts_ssl_context), key=totals.get)
    ratio = totals[CHOSEN] / totals[best]
    print_detail(
        f"{rows:,} joined rows take {ratio:.2f} times as much CPU with {CHOSEN} as with {best}, "
        "the best driver that accepts an SSLContext",
    )


def _cpu_seconds(source: Source, driver: str, values: str, rows: int) -> tuple[float, float]:
    """Those of the client, and those of the server."""
    statements = [
        f"SELECT {values} FROM {INVOICES.name} "
        f"WHERE id > {after} AND id <= {after + _ROWS_A_STATEMENT} ORDER BY id"
        for after in range(0, rows, _ROWS_A_STATEMENT)
    ]
    source.sql("FLUSH USER_STATISTICS")
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        count, client = process.submit(read, driver, source.login, statements).result()
    assert count == rows, f"{driver} read {count:,} rows"
    [(server,)] = source.sql(
        f"SELECT cpu_time FROM information_schema.user_statistics WHERE user = '{USER}'"
    )
    return client, server
