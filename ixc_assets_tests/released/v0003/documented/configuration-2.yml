x-shared: &shared
  postgres_dsn: ${WAREHOUSE_DSN}
  endpoints: [clientes, contratos, titulos]

norte-fibra:
  <<: *shared
  timezone: America/Manaus
  api:
    base_url: https://ixc.example.com
    token: ${NORTE_TOKEN}

sul-net:
  <<: *shared
  api:
    base_url: https://ixc.example.com
    token: ${SUL_TOKEN}
