"""`_synced_at`, `etl.deleted_rows` and the indexes."""

from contextlib import closing

import psycopg2

from ixc_assets_tests.harness import row, rows


class Consumer:
    """Keeps a copy of the table by asking only for what is later than it has seen."""

    def __init__(self, isp):
        self.isp, self.copy, self.seen = isp, {}, "-infinity"

    def follow(self):
        written = self.isp.sql("SELECT * FROM ixc.titulos WHERE _synced_at > %s", self.seen)
        for gone in self.isp.sql(
            "SELECT key FROM etl.deleted_rows WHERE deleted_at > %s", self.seen
        ):
            self.copy.pop(gone["key"], None)
        self.copy |= {each["id"]: each for each in written}
        self.seen = max((each["_synced_at"] for each in written), default=self.seen)
        assert self.copy == {each["id"]: each for each in self.isp.sql("TABLE ixc.titulos")}
        return sorted(each["id"] for each in written)


def test_a_consumer_sees_every_change_and_no_unchanged_row(isp):
    consumer = Consumer(isp)
    isp.source.load(rows(5, cpf="1"))
    isp.sync()
    assert consumer.follow() == [1, 2, 3, 4, 5]
    isp.sync(full=True)
    assert consumer.follow() == []
    isp.edit(1, status="R")
    isp.source.delete(2)
    isp.source.put(row(6, cpf=""))
    isp.sync()
    assert consumer.follow() == [1, 6]
    isp.source.delete(1, 6)
    assert (isp.sync().full, consumer.follow()) == (False, [])
    isp.configure(hash=["cpf"])
    isp.sync()
    assert consumer.follow() == [3, 4, 5]
    logged = isp.sql("SELECT client, stream, key FROM etl.deleted_rows ORDER BY key")
    assert logged == [
        {"client": "minha-empresa", "stream": "titulos", "key": key} for key in (1, 2, 6)
    ]


def test_synced_at_grows_even_if_the_warehouses_clock_was_set_back(isp):
    consumer = Consumer(isp)
    isp.source.load(rows(3))
    isp.sync()
    isp.sql("UPDATE ixc.titulos SET _synced_at = now() + interval '1 day'")
    consumer.follow()
    for key, damage in ((1, "SELECT"), (2, "DROP TABLE ixc.titulos")):
        isp.edit(key, status="R")
        isp.sql(damage)
        isp.sync()
        assert key in consumer.follow()


def test_deleted_keys_are_kept_for_the_retention(isp):
    isp.source.load(rows(5))
    isp.sync()
    isp.source.delete(1, 2)
    isp.sync()
    isp.sql(
        "UPDATE etl.deleted_rows SET deleted_at = now() - (88 + 2 * key) * interval '1 day' + '1 h'"
    )
    isp.sync()
    assert isp.sql("SELECT key FROM etl.deleted_rows") == [{"key": 1}]


def test_join_columns_and_those_named_are_indexed_once(isp):
    def indexed():
        found = isp.sql("""SELECT attname FROM pg_index
                           JOIN pg_attribute ON (attrelid, attnum) = (indrelid, indkey[0])
                           WHERE indrelid = 'ixc.titulos'::regclass AND indpred IS NULL""")
        return sorted(each["attname"] for each in found)

    isp.source.load(rows(3, id_cliente="1", valor="1"))
    isp.sync()
    assert indexed() == ["_synced_at", "id", "id_cliente"]
    isp.sql("CREATE INDEX ON ixc.titulos (status, valor)")
    isp.configure(indexes=["Valor", "status", "nada"])
    assert not isp.sync().full
    assert indexed() == ["_synced_at", "id", "id_cliente", "status", "valor"]
    assert "`indexes` names `nada`" in isp.told()


def test_building_an_index_neither_waits_for_a_reader_nor_blocks_one(isp):
    isp.source.load(rows(3))
    isp.sync()
    isp.configure(indexes=["status"])
    with closing(psycopg2.connect(isp.dsn)) as reader:
        reader.cursor().execute("TABLE ixc.titulos")
        isp.sync()
    assert isp.value("SELECT count(*) FROM pg_indexes WHERE indexname = 'titulos_status_idx'") == 1
