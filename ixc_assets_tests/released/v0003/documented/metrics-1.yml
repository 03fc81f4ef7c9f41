minha-empresa:
  postgres_dsn: ${WAREHOUSE_DSN}
  metrics: true
  api:
    base_url: https://ixc.example.com
    token: ${IXC_TOKEN}
  endpoints: [
    contratos, motivos_cancelamento, planos, planos_produtos, contratos_descontos, contratos_acrescimos,
    titulos, recebimentos, ordens_servico, assuntos, funcionarios]
