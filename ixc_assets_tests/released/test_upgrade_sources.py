"""The upgrade records each client's IXC, and takes `where` out of the public comments."""

import json
from contextlib import closing

from ixc_assets.warehouse.db.connection import connect
from ixc_assets.warehouse.etl.checkpoints import read_checkpoint
from ixc_assets.warehouse.etl.versioning import migrate
from ixc_assets.warehouse.target.layout import marker
from ixc_assets_tests.harness import CLIENT
from ixc_assets_tests.released.test_upgrade import V0002


def upgrade(isp, changes):
    """The config has none of the released streams but `titulos`. Returns the stored `where`."""
    isp.sql((V0002 / "warehouse.sql").read_text())
    isp.sql(changes)
    with closing(connect(isp.client())) as db:
        migrate(db, isp.client(), isp.config, print)
        return read_checkpoint(db, "contratos").where


def test_where_leaves_the_comments_of_this_installation_only(isp):
    name, layout = marker(CLIENT, "contratos"), {"where": ["id = 1"], "etl_schema": "other"}
    where = upgrade(
        isp,
        f"""CREATE TABLE ixc.contratos_reused (LIKE ixc.contratos INCLUDING ALL);
            CREATE TABLE public.contratos (CONSTRAINT {name} CHECK (true) NOT VALID);
            COMMENT ON CONSTRAINT {name} ON public.contratos IS '{json.dumps(layout)}';
            COMMENT ON CONSTRAINT {marker(CLIENT, "cidades")} ON ixc.cidades IS 'not JSON'""",
    )
    left = isp.sql("""SELECT description FROM pg_description WHERE description ~ '"where"'""")
    assert (where, left) == (["status in A, I"], [{"description": json.dumps(layout)}])


def test_each_source_keeps_the_address_that_was_used_last(isp):
    upgrade(
        isp,
        """UPDATE etl.checkpoints SET metadata = metadata || '{"base_url": "https://old"}';
           UPDATE etl.checkpoints SET updated_at = updated_at + '1 day', metadata = metadata
               || '{"base_url": "https://new", "other_source_address": "mariadb://db:3306/ixc"}'
           WHERE pipeline = 'contratos'""",
    )
    found = isp.sql("SELECT client, source, address, verdict FROM etl.sources ORDER BY 1, 2")
    assert [tuple(each.values())[1:] for each in found] == [
        ("api", "https://new", "unchecked"),
        ("mariadb", "mariadb://db:3306/ixc", "unchecked"),
        ("api", "https://old", "same"),
    ]
