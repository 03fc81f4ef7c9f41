api_endpoint: planejamento_analitico
description: "Chart of accounts."
pk_column: id
filter_prefix: planejamento_analitico
in_database: same
replication_key: null
strategy: full
# Model-labelled. An ISP can have one account for each customer, so its name may be a person's.
personal: [planejamento_analitico]
columns:
  bigint: [
    id, id_planejamento, conta, auxiliar, sequencia_planejamento_analitico,
    id_planejamento_analitico_finan]
  text: [planejamento_analitico, tipo, classificacao, conta_dominio, previsao, ativo]
credit: [antoniosaints/ixc-manager, the joins of public IXC clients, atplus-digital/crm-frontend]
references:
  id_planejamento: plano_contas_sintetico
codes:
  previsao: {N: accrual basis, S: cash basis, M: manual}
portuguese_labels:
  previsao: {N: Competência, S: Caixa}
yes_or_no: [ativo]
