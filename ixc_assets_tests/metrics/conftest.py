import pytest

from ixc_assets_tests.metrics.business import Business


@pytest.fixture
def business(isp):
    return Business(isp)
