api_endpoint: su_diagnostico
description: "Diagnoses given when a service order closes."
pk_column: id
filter_prefix: su_diagnostico
in_database: same
replication_key: ultima_atualizacao
strategy: full
columns:
  bigint: [id, id_setor, id_diagnostico]
  timestamp: [ultima_atualizacao]
  text: [descricao, ativo]
credit: [IXC's Postman collection, atplus-digital/crm-frontend]
references:
  id_setor: setores
yes_or_no: [ativo]
