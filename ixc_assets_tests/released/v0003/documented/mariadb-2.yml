minha-empresa:
  postgres_dsn: ${WAREHOUSE_DSN}
  api:
    base_url: https://ixc.example.com
    token: ${IXC_TOKEN}
  mariadb:
    dsn: ${IXC_DSN}
    busy_hours: "08:00-20:00"
  endpoints:
    - name: titulos                # MariaDB, by default
    - name: clientes
      source: api
    - name: recebimentos
      table: fn_movim_finan
      where: ["id_receber > 0"]    # only an example: IXC's own rule may differ
    - name: minha_tabela           # a table that is not in the catalog
      table: outra_tabela
      types: {valor: numeric}
