# The models need these streams. All clients must use the same database and this `union_schema`.
x-shared: &shared
  postgres_dsn: ${WAREHOUSE_DSN}
  union_schema: todos
  metrics: true
  endpoints:
    - name: titulos
    - name: contratos

norte:
  <<: *shared
  api:
    base_url: https://ixc.norte.example.com
    token: ${NORTE_TOKEN}

sul:
  <<: *shared
  api:
    base_url: https://ixc.sul.example.com
    token: ${SUL_TOKEN}
