# defs/ixc/defs.yaml
type: ixc_assets.defs.IxcAssets
attributes:
  config: clients.yml
