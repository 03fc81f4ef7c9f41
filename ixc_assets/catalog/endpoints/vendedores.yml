api_endpoint: vendedor
description: "Salespeople."
pk_column: id
filter_prefix: vendedor
in_database: unconfirmed
replication_key: ultima_atualizacao
strategy: full
# Model-labelled.
personal: [nome, endereco, bairro, telefone, celular, cnpj_cpf, ie_rg, email]
# Types inferred from the names.
columns:
  bigint: [id, pipe_id_usuario, id_cidade]
  numeric: [comissao, comissao_perc_recebimento, comissao_v]
  timestamp: [ultima_atualizacao]
  text: [nome, endereco, bairro, telefone, celular, cnpj_cpf, ie_rg, email, status]
table_columns:
  text: [cor_no_mapa]
credit: [antoniosaints/ixc-manager, atplus-digital/crm-frontend]
references:
  id_cidade: cidades
enums:
  status: [A, I]
