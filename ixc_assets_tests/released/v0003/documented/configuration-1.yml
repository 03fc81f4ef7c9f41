minha-empresa:
  postgres_dsn: ${WAREHOUSE_DSN}
  schema_name: ixc
  timezone: America/Sao_Paulo
  schedule: "0 2 * * *"
  full_schedule: "0 3 * * 0"
  api:
    base_url: https://ixc.example.com/webservice/v1
    token: ${IXC_TOKEN}
    max_concurrency: 4
  endpoints:
    - name: titulos
      api_endpoint: fn_areceber
      strategy: delta
      pk_column: id
    - name: clientes
      stream: my_streams:ClienteStream
