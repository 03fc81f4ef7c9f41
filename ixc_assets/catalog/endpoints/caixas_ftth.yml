api_endpoint: rad_caixa_ftth
description: "Fibre distribution boxes."
pk_column: id
filter_prefix: rad_caixa_ftth
in_database: unconfirmed
replication_key: ultima_atualizacao
strategy: full
# Types inferred from the names.
columns:
  bigint: [id, capacidade, idx, id_projeto, id_transmissor, id_interface, id_tecnologia, id_cidade]
  timestamp: [ultima_atualizacao]
  text: [
    descricao, tipo, latitude, longitude, codigo_estilo_caixa, obs_caixa_ftth, status, cep,
    endereco, numero, bairro]
table_columns:
  bigint: [id_diretorio, id_mini_projeto]
  text: [external_id]
credit: [IXC's Postman collection, atplus-digital/crm-frontend]
references:
  id_cidade: cidades
enums:
  status: [A, I]
  tipo: [P, N, A]
