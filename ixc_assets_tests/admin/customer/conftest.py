import pytest

from ixc_assets_tests.admin.customer.office import Office


@pytest.fixture
def office(isp):
    return Office(isp)
