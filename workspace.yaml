load_from:
  - python_module:
      module_name: ixc_assets.definitions
      location_name: ixc
