minha-empresa:
  postgres_dsn: ${WAREHOUSE_DSN}
  api:
    base_url: https://ixc.example.com
    token: ${IXC_TOKEN}
  endpoints:
    - name: clientes
    - name: contratos
      history: true               # keeps every version in contratos_history
    - name: ordens_servico
      schedule: "*/30 * * * *"    # syncs every 30 minutes
