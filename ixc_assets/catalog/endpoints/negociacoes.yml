api_endpoint: crm_negociacoes
description: "Sales opportunities."
pk_column: id
filter_prefix: crm_negociacoes
in_database: unconfirmed
strategy: full
branches: [id_filial]
indexed: [id_cliente]
# Model-labelled.
personal: [descricao, obs]
# The columns of IXC's form. Types inferred from the names.
columns:
  bigint: [
    id, id_cliente, id_plano_negocio, id_contato, id_canal_origem, id_campanha, id_funil,
    id_estagio, id_responsavel, id_filial, id_plano, id_contrato]
  numeric: [valor_mensal, valor_fixo]
  timestamp: [previsao_fechamento, data_perdemos, data_vencemos]
  text: [descricao, status, substatus, obs]
