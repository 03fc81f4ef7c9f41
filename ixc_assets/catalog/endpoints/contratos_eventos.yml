api_endpoint: cliente_contrato_historico
description: "IXC's own log of events on contracts."
pk_column: id
filter_prefix: cliente_contrato_historico
replication_key: null
strategy: full
# Model-labelled.
personal: [historico, request_body, response_body]
columns:
  bigint: [id, id_cliente, id_contrato, operador]
  date: [data]
  timestamp: [created_at]
  text: [historico, tipo, url, request_body, response_body]
