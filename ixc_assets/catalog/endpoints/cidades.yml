api_endpoint: cidade
description: "Cities. uf is the id of a state, not its two letters."
pk_column: id
filter_prefix: cidade
in_database: same
replication_key: null
strategy: full
columns:
  bigint: [id, uf, cod_ibge, cod_cidade_nfse_forquilhinha_sc, api_id]
  text: [nome, regiao, cod_siafi, latitude, longitude, origem, codigo, distrito_cod, distrito_desc]
credit: [antoniosaints/ixc-manager]
references:
  uf: estados
