api_endpoint: planejamento
description: "Summary accounts, above those of plano_contas."
pk_column: id
filter_prefix: planejamento
in_database: unconfirmed
strategy: full
# The columns of IXC's form. Types inferred from the names.
columns:
  bigint: [id]
  text: [nivel_superior, tipo, cod_planejamento, planejamento, conta_dominio]
table_columns:
  numeric: [contador]
  text: [subtipo]
credit: [atplus-digital/crm-frontend]
enums:
  subtipo: [DA, DV, DF, CV, CF]
  tipo: [A, P, R, D, C, PT]
