api_endpoint: fn_areceber_mot_cancelamento
description: "Reasons for cancelling a contract or an invoice."
pk_column: id
filter_prefix: fn_areceber_mot_cancelamento
in_database: unconfirmed
strategy: full
# The columns of IXC's form. Types inferred from the names.
columns:
  bigint: [id, id_conta]
  text: [motivo, ativo, libera_periodo, inadimplencia, nao_vencidos_inadimplencia, finalidade]
table_columns:
  text: [considerar_churn]
credit: [atplus-digital/crm-frontend]
enums:
  finalidade: [C, F, A]
yes_or_no: [ativo, considerar_churn, inadimplencia, libera_periodo, nao_vencidos_inadimplencia]
