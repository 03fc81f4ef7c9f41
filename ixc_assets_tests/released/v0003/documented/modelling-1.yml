x-shared: &shared
  postgres_dsn: ${WAREHOUSE_DSN}
  union_schema: todos
  endpoints: [{name: clientes}, {name: titulos}]

norte:
  <<: *shared
  api:
    base_url: https://ixc.example.com
    token: ${NORTE_TOKEN}
sul:
  <<: *shared
  api:
    base_url: https://ixc.example.com
    token: ${SUL_TOKEN}
