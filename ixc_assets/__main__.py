from ixc_assets.cli.app import main

main()
