api_endpoint: uf
description: "States."
pk_column: id
filter_prefix: uf
in_database: unconfirmed
replication_key: null
strategy: full
# Types inferred from the names.
columns:
  bigint: [id, id_pais]
  text: [nome, sigla]
table_columns:
  bigint: [api_id]
  text: [cod_ibge, cod_uf, latitude, longitude, regiao]
credit: [atplus-digital/crm-frontend]
