api_endpoint: cliente_contrato_historico
description: "IXC's own log of events on contracts."
pk_column: id
filter_prefix: cliente_contrato_historico
in_database: same
replication_key: null
strategy: append
large: true
indexed: [id_contrato]
# Model-labelled.
personal: [historico, request_body, response_body, url]
columns:
  bigint: [id, id_cliente, id_contrato, operador]
  date: [data]
  timestamp: [created_at]
  text: [historico, tipo, url, request_body, response_body]
credit: [the joins of public IXC clients]
references:
  id_contrato: contratos
  id_cliente: clientes
