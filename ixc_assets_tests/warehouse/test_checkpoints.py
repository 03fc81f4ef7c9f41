import pytest

from ixc_assets.errors import ConfirmationError
from ixc_assets_tests.harness import rows


def test_what_a_failed_run_notes_in_the_checkpoint_does_not_undo_its_earlier_note(isp):
    isp.configure(keep_deleted=True)
    isp.source.load(rows(30))
    isp.sync()
    isp.source.delete(30)
    isp.source.load(rows(29, status="R"))
    isp.configure(types={"novo": "integer"})
    with pytest.raises(ConfirmationError):
        isp.sync()
    stored = isp.value("SELECT metadata FROM etl.checkpoints")
    assert (stored["shape"], stored["top_key_fell"]) == (None, True)
