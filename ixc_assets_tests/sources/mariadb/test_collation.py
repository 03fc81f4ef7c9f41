"""MariaDB 11.8's default collation sorts `_` before letters, and our own comparison does not."""

from itertools import product

import pytest

from ixc_assets.config.conditions import Condition
from ixc_assets.records.matching import holds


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


def test_no_row_is_said_to_fail_a_condition_that_it_meets_in_some_collation(erp):
    words = ["a_b", "ab", "AZ", "a1", "a:", "a-", "a", "a b", "b_"]
    collations = ["utf8mb4_general_ci", "utf8mb4_uca1400_ai_ci"]
    for value, operand in product(words, repeat=2):
        tests = ", ".join(f"'{value}' < '{operand}' COLLATE {each}" for each in collations)
        [answers] = erp.sql(f"SELECT {tests}")
        ours = holds(Condition("obs", "<", (operand,)), value)
        assert ours is None or {ours} == set(answers), (value, operand)
    assert holds(Condition("obs", "<", ("ab",)), "b_") is False
