minha-empresa:
  postgres_dsn: ${WAREHOUSE_DSN}
  mariadb:
    dsn: ${IXC_DSN}
    tls: false
  endpoints: [titulos]
