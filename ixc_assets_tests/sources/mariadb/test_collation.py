"""MariaDB 11.8's default collation sorts `_` before letters, and our own comparison does not."""

import pytest


@pytest.mark.parametrize("sign", ["<", ">"])
def test_the_servers_order_decides_which_rows_a_text_condition_copies(isp, erp, sign):
    words = "elt(seq % 4 + 1, 'a_b', 'ab', 'aa', 'az')"
    erp.fill(8, obs=("varchar(9) COLLATE utf8mb4_uca1400_ai_ci", words))
    condition = f"obs {sign} 'ab'"
    isp.configure(where=[condition], recheck=[condition], reconcile=False)
    isp.sync()
    erp.update("valor = 0", "true")
    assert not erp.sync_next_day().mismatch
    assert erp.copied() == erp.invoices(condition)
    assert ("a_b" in isp.column("obs")) == (sign == "<")
