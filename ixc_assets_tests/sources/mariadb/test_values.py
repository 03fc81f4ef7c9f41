"""What is stored for each kind of column, whatever the table's names and the server's defaults."""

from datetime import date, datetime
from decimal import Decimal

import pytest

from ixc_assets.errors import SourceError
from ixc_assets_tests.harness import STAMP

HOSTILE = "a\tb\nc\r\\N \\. '\"; DROP TABLE x; -- %s {x} \ufeff\uffff ÿ"
SECRET_JSON = '{"login": "ana", "senha": "canary"}'
# Each column's type, its value in SQL, the text that the API lists, and the stored value.
COLUMNS = {
    "latin": ("varchar(20) CHARSET latin1", "'São ÿ €'", "São ÿ €", "São ÿ €"),
    "emoji": ("text CHARSET utf8mb4 COLLATE utf8mb4_bin", "'ç😀 '", "ç😀 ", "ç😀 "),
    "three_bytes": ("char(9) CHARSET utf8mb3 NOT NULL", "'ação'", "ação", "ação"),
    "wide": ("varchar(9) CHARSET utf16", "'ÿ😀'", "ÿ😀", "ÿ😀"),
    "with_nul": ("text", r"'a\0b'", "a\0b", "ab"),
    "nothing": ("text", "NULL", "", None),
    "empty": ("varchar(9) NOT NULL", "''", "", None),
    "data_emissao": ("date", "'0000-00-00'", "0000-00-00", None),
    "data_vencimento": ("date", "'2026-02-30'", "2026-02-30", None),
    "data_inicial": ("date", "'2026-00-00'", "2026-00-00", None),
    "data_final": ("date", "'2024-02-29'", "2024-02-29", date(2024, 2, 29)),
    "credito_data": ("varchar(10)", "'25/03/2026'", "25/03/2026", date(2026, 3, 25)),
    "data_ini_cdr_voip": ("timestamp NULL", "0", "0000-00-00 00:00:00", None),
    "baixa_data": (
        "timestamp NULL",
        "from_unixtime(1772326800)",
        "2026-02-28 22:00:00",
        datetime(2026, 2, 28, 22),
    ),
    "duration": ("time", "'-100:00:01'", "-100:00:01", "-100:00:01"),
    "valor_aberto": (
        "decimal(30,10)",
        "-12345678901234567890.0000000001",
        "-12345678901234567890.0000000001",
        Decimal("-12345678901234567890.0000000001"),
    ),
    "valor_juros": ("double unsigned", "0.1", "0.1", Decimal("0.1")),
    "valor_multas": ("float", "19.9", "19.9", Decimal("19.9")),
    "id_cliente": ("int unsigned", "4294967295", "4294967295", 4294967295),
    "boleto": ("bigint unsigned", "~0", str(2**64 - 1), None),
    "lote": ("int(5) zerofill", "7", "00007", 7),
    "flag": ("tinyint(1)", "true", "1", "1"),
    "kind": ("enum('Cartão', 'Pix') CHARSET latin1", "1", "Cartão", "Cartão"),
    "empty_kind": ("enum('S', 'N') NOT NULL", "'other'", "", None),
    "days": ("set('seg', 'sáb', 'dom')", "'dom,sáb'", "sáb,dom", "sáb,dom"),
    "bits": ("bit(64)", "0xff000000000000ff", "18374686479671623935", "18374686479671623935"),
    "one_bit": ("bit(1) NOT NULL", "0", "0", "0"),
    "text_in_a_blob": ("blob", "'olá'", "olá", "olá"),
    "bytes": ("varbinary(9)", "x'ff00fe'", "\\xff00fe", "\\xff00fe"),
    "place": ("point", "NULL", "", None),
    "ip": ("inet6", "'::1'", "::1", "::1"),
    "settings": ("json", f"'{SECRET_JSON}'", SECRET_JSON, '{"login": "ana"}'),
    "settings_in_a_blob": ("blob", f"'{SECRET_JSON}'", SECRET_JSON, '{"login": "ana"}'),
}


def test_each_kind_of_column_is_stored_as_from_the_api_and_is_proved(isp, erp):
    erp.fill(1, **{name: column[:2] for name, column in COLUMNS.items()})
    erp.sql("UPDATE fn_areceber SET obs = %s", HOSTILE)
    listed = {name: column[2] for name, column in COLUMNS.items()}
    first = {"id": "1", "status": "A", "valor": "1.00", STAMP: "2026-01-01 00:00:01"}
    isp.source.put(first | listed | {"obs": HOSTILE})
    isp.configure(source="api", types=dict.fromkeys(["flag", "bits", "one_bit"], "text"))
    isp.sync()
    from_the_api, types = isp.table(), isp.types()
    isp.sql("DROP SCHEMA ixc, etl CASCADE")

    isp.configure(source="mariadb", strategy="append")
    isp.sync()
    assert (isp.table(), isp.types()) == (from_the_api, types)
    [stored] = from_the_api
    assert {name: stored[name] for name in COLUMNS} == {n: c[3] for n, c in COLUMNS.items()}
    assert (stored["obs"], stored["_rescued"]) == (HOSTILE, {"boleto": str(2**64 - 1)})
    night = erp.sync_next_day()
    assert (night.verification.values, night.extracted) == ("checksums", 0)


def test_hostile_names_and_conditions_stay_text(isp, erp):
    names = ["a`b", "x'; DROP TABLE y; --", "100%s", "{etl}", "Preço médio", 'q"\\', "select"]
    columns = {"`" + name.replace("`", "``") + "`": ("text", "seq") for name in names}
    erp.fill(3, "`order`", **columns)
    value = "a`) OR 1 -- %s {x}"
    erp.sql("UPDATE `order` SET obs = %s WHERE id < 3", value)
    isp.configure(table="order", where=[f"obs = '{value}'"])
    isp.sync()
    erp.sql("UPDATE `order` SET `a``b` = 'new' WHERE id = 2")
    assert erp.sync_next_day().changes.updated == 1
    assert [[found[name.lower()] for name in names] for found in isp.table()] == [
        ["1"] * 7,
        ["new", *["2"] * 6],
    ]


def test_the_servers_defaults_change_nothing(isp, erp):
    defaults = {
        "sql_mode": "ORACLE,EMPTY_STRING_IS_NULL,NO_BACKSLASH_ESCAPES,PAD_CHAR_TO_FULL_LENGTH",
        "sql_select_limit": 2,
        "max_join_size": 2,
        "sql_big_selects": 0,
        "init_connect": "SET NAMES latin1; SET time_zone = '+09:00', autocommit = 0",
    }
    erp.fill(300, status=("char(5)", "'ç'"), obs=("text", r"if(seq % 2, 'a\\', NULL)"))
    isp.configure(where=["status = ç"])
    with erp.server_defaults(**defaults):
        isp.sync()
        erp.update("valor = 0", "id % 100 = 0")
        assert erp.sync_next_day().changes.updated == 3
    assert erp.copied() == erp.invoices()
    assert isp.column(STAMP)[0] == datetime(2026, 1, 1, 0, 0, 1)


def test_a_value_above_the_packet_limit_is_refused_and_never_emptied(isp, erp):
    erp.fill(3, texto=("longtext CHARSET latin1", "''"), anexo=("longblob", "''"))
    isp.sync()
    with erp.server_defaults(max_allowed_packet=65536):
        for change in ("texto = repeat('ç', 40000)", "texto = '', anexo = repeat('a', 40000)"):
            erp.update(change, "id = 2")
            with pytest.raises(SourceError, match="max_allowed_packet"):
                erp.sync_next_day()
        isp.configure(exclude=["anexo"])
        assert isp.sync().verification.proof == "values"
