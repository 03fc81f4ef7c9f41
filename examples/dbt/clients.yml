# The models need these streams. All clients must use the same database and this `union_schema`.
x-shared: &shared
  postgres_dsn: ${WAREHOUSE_DSN}
  union_schema: todos
  endpoints:
    - name: titulos
    - name: contratos
    - name: planos_produtos
    - name: contratos_servicos
    - name: contratos_descontos
    - name: contratos_acrescimos
    - name: motivos_cancelamento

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
