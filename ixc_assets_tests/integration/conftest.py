from ixc_assets_tests.unattended import daemon, webhook  # noqa: F401
