api_endpoint: cliente_contrato_acrescimos
description: "Surcharges on a contract's products, until data_validade if it is set."
pk_column: id
filter_prefix: cliente_contrato_acrescimos
in_database: unconfirmed
strategy: full
indexed: [id_contrato]
# Model-labelled.
personal: [descricao]
# The columns of IXC's form. Types inferred from the names.
columns:
  bigint: [id, id_contrato, id_vd_contrato_produtos]
  numeric: [valor, percentual]
  date: [data_validade]
  text: [descricao]
table_columns:
  bigint: [id_reajuste]
  text: [ativo, data]
credit: [IXC's Postman collection, the joins of public IXC clients, atplus-digital/crm-frontend]
references:
  id_contrato: contratos
  id_vd_contrato_produtos: planos_produtos
yes_or_no: [ativo]
