"""Which tables and keys can be read, and what happens when IXC alters a table."""

import pytest

from ixc_assets.errors import ConfigError, IxcAssetsError, TransientError
from ixc_assets.keys import LAST
from ixc_assets.sources import open_source
from ixc_assets_tests.ixc_database import CPF, reads_rows


def test_a_table_that_cannot_be_read_by_key_range_is_refused_with_the_reason(isp, erp):
    erp.fill(3)
    erp.sql("CREATE VIEW a_view AS SELECT * FROM fn_areceber")
    erp.sql("CREATE TABLE no_index (id int, KEY (id))")
    erp.sql("CREATE TABLE two_columns (id int, part int, PRIMARY KEY (id, part))")
    erp.sql("CREATE TABLE text_key (id char(9) PRIMARY KEY)")
    erp.sql("CREATE TABLE other_key (codigo int PRIMARY KEY, nome text) SELECT 1 codigo, 'a' nome")
    reasons = {
        "missing": "has no table `missing`",
        "a_view": "A view has no index",
        "no_index": "with a unique index",
        "two_columns": "with a unique index",
        "text_key": "no whole-number column `id`",
        "other_key": "Set `pk_column: codigo`",
    }
    for table, reason in reasons.items():
        isp.configure(name="outra", table=table, strategy=None)
        client = isp.client()
        with pytest.raises(ConfigError, match=reason), open_source(client, client.streams[0]):
            pass
    isp.configure(pk_column="codigo")
    isp.sync()
    assert isp.sql("SELECT codigo, nome FROM ixc.outra") == [{"codigo": 1, "nome": "a"}]


def test_a_part_of_a_key_is_refused_when_the_other_part_is_not_granted(isp, erp):
    erp.sql(f"REVOKE SELECT ON {erp.name}.* FROM {erp.name}")
    keys = ["PRIMARY KEY (id, parte)", "PRIMARY KEY (parte, id)", "UNIQUE (id, parte)"]
    for number, key in enumerate(keys):
        erp.sql(f"CREATE TABLE t{number} (id int NOT NULL, parte int NOT NULL, {key})")
        erp.sql(f"INSERT INTO t{number} SELECT seq DIV 2, seq % 2 FROM seq_0_to_7")
        erp.sql(f"GRANT SELECT (id) ON t{number} TO {erp.name}")
        isp.configure(name="outra", table=f"t{number}", strategy=None)
        with pytest.raises(ConfigError, match="with a unique index"):
            isp.sync()


def test_sparse_keys_cost_few_statements_and_unusable_ones_are_dead_letters(isp, erp):
    erp.fill(500, id=("bigint unsigned UNIQUE", "seq * 18000000000000001"))
    erp.sql(f"INSERT INTO fn_areceber (id) VALUES (0), (255), (256), ({LAST}), (~0), (NULL)")
    outcome = isp.sync()
    assert (outcome.table_rows, outcome.rejected, outcome.mismatch) == (504, 2, None)
    erp.update("valor = 7", f"id IN (0, 255, 256, {LAST})")
    night = erp.sync_next_day()
    assert (night.changes.updated, night.verification.proof) == (4, "values")
    assert erp.copied() == erp.invoices(f"id <= {LAST}")
    assert max(outcome.requests, night.requests) < 30


def test_negative_keys_are_dead_letters_unless_there_are_very_many(isp, erp):
    erp.fill(5, id=("int PRIMARY KEY", "cast(seq AS signed) - 3"))
    assert (isp.sync().rejected, isp.keys()) == (2, [0, 1, 2])
    erp.sql("INSERT INTO fn_areceber (id) SELECT -cast(seq AS signed) FROM seq_3_to_1001")
    with pytest.raises(ConfigError, match="cannot be the key"):
        isp.sync(full=True)


def test_an_empty_table_loads_and_is_proved(isp, erp):
    erp.fill(1)
    erp.delete("true")
    assert isp.sync().table_rows == 0
    erp.sql("INSERT INTO fn_areceber (id) VALUES (4)")
    assert erp.sync_next_day().verification.proof == "values"
    assert isp.keys() == [4]


def test_only_granted_columns_are_read_and_a_lost_grant_deletes_nothing(isp, erp):
    erp.fill(20, cpf=("text", f"'{CPF}'"))
    erp.sql(f"REVOKE SELECT ON {erp.name}.* FROM {erp.name}")
    erp.sql(f"GRANT SELECT (id, status, valor, obs) ON fn_areceber TO {erp.name}")
    isp.configure(strategy="append")
    isp.sync()
    assert "cpf" not in isp.types()

    erp.sql(f"CREATE ROLE r{erp.name}")
    erp.sql(f"GRANT SELECT ON fn_areceber TO r{erp.name}")
    erp.sql(f"GRANT r{erp.name} TO {erp.name}")
    erp.sql(f"SET DEFAULT ROLE r{erp.name} FOR {erp.name}")
    erp.sync_next_day()
    assert set(isp.column("cpf")) == {CPF}

    erp.on_statement(
        reads_rows, lambda _: erp.sql(f"REVOKE SELECT ON fn_areceber FROM r{erp.name}")
    )
    with pytest.raises(IxcAssetsError, match="may not read this table"):
        isp.sync(full=True)
    assert erp.copied() == erp.invoices()


def test_the_next_proof_follows_columns_that_were_added_converted_renamed_or_dropped(isp, erp):
    erp.fill(300, obs=("text CHARSET latin1", "'ação ÿ'"), nota=("text", "'kept'"))
    isp.configure(history=True)
    isp.sync()
    erp.sql("ALTER TABLE fn_areceber ADD nova int NOT NULL DEFAULT 7 AFTER id")
    erp.sync_next_day()
    assert set(isp.column("nova")) == {7}

    erp.sql("ALTER TABLE fn_areceber CONVERT TO CHARACTER SET utf8mb4, MODIFY id int")
    assert erp.sync_next_day().extracted < 5
    erp.sql("ALTER TABLE fn_areceber ADD senha text FIRST")
    assert erp.sync_next_day().full

    erp.sql("ALTER TABLE fn_areceber RENAME COLUMN nova TO outra, DROP nota")
    erp.update("valor = 0", "id = 1")
    assert erp.sync_next_day().verification.proof == "values"
    assert {(r["nova"], r["outra"], r["nota"]) for r in isp.table()} == {(7, 7, "kept")}
    assert erp.copied() == erp.invoices()
    assert isp.value("SELECT count(*) FROM ixc.titulos_history") == 301


@pytest.mark.parametrize(
    ("change", "fails"),
    [
        ("ADD nova int FIRST, MODIFY obs text CHARSET latin1 FIRST", False),
        ("RENAME COLUMN nota TO nome", True),
    ],
)
def test_a_table_altered_during_a_load_never_gives_wrong_values(isp, erp, change, fails):
    erp.fill(300, obs=("text", "'ação'"), nota=("text", "'x'"))
    erp.configure(max_concurrency=1)
    erp.sql("SET lock_wait_timeout = 0")
    altered = []
    erp.on_statement(
        reads_rows, lambda _: altered.append(erp.sql(f"ALTER TABLE fn_areceber {change}")), nth=2
    )
    if fails:
        with pytest.raises(TransientError, match="columns changed in IXC during the run"):
            isp.sync()
    isp.sync()
    assert altered
    assert erp.copied() == erp.invoices()


def test_a_private_column_that_ixc_renames_is_not_read(isp, erp):
    erp.fill(3, cpf=("text", f"'{CPF}'"))
    isp.configure(exclude=["cpf"])
    isp.sync()
    erp.sql("ALTER TABLE fn_areceber RENAME COLUMN cpf TO documento_fiscal")
    with pytest.raises(ConfigError, match="may be the same data under a new name"):
        erp.sync_next_day()
    assert CPF.encode() not in erp.proxy.received
