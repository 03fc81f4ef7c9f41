"""A `where` may name a person, and every role can read comments."""

from ixc_assets_tests.harness import rows

DOCUMENT = "52998224725"
COMMENTS = "SELECT description FROM pg_description WHERE objoid > 16383 ORDER BY 1"


def test_no_comment_depends_on_the_values_of_where(isp):
    isp.source.load(rows(3, documento=DOCUMENT))
    isp.configure(history=True, where=[f"documento = {DOCUMENT}"])
    isp.sync()
    comments = isp.sql(COMMENTS)
    assert DOCUMENT not in str(comments)
    isp.configure(where=[f"documento in {DOCUMENT}, 1"])
    isp.sync()
    assert isp.sql(COMMENTS) == comments


def test_a_run_removes_the_where_from_a_restored_comment(isp):
    isp.source.load(rows(3))
    isp.sync()
    [marker] = isp.sql(
        """SELECT conname, obj_description(oid, 'pg_constraint') AS layout FROM pg_constraint
           WHERE conrelid = 'ixc.titulos'::regclass AND contype = 'c'"""
    )
    released = marker["layout"].replace("{", f'{{"where":["documento = {DOCUMENT}"],', 1)
    isp.sql(f"COMMENT ON CONSTRAINT {marker['conname']} ON ixc.titulos IS %s", released)
    assert not isp.sync().full
    assert DOCUMENT not in str(isp.sql(COMMENTS))
