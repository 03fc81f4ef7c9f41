api_endpoint: cliente_contrato_servicos
description: "Extra services and extra discounts billed on a contract."
pk_column: id
filter_prefix: cliente_contrato_servicos
in_database: unconfirmed
strategy: full
indexed: [id_contrato]
# The columns of IXC's form. Types inferred from the names.
columns:
  bigint: [
    id, id_contrato, id_produto, repetir_qtde, execucoes, id_vd_contrato_produtos, id_areceber]
  numeric: [quantidade, valor_unitario, valor_total, pdesconto, vdesconto]
  date: [data]
  text: [tipo, tipo_acres_desc, descricao, repetir, status, ultima_execucao]
credit: [IXC's Postman collection, PauloPeres/dashboard_velus, the joins of public IXC clients]
references:
  id_contrato: contratos
codes:
  tipo_acres_desc: {A: extra service, D: extra discount}
  status: {CA: cancelled}
