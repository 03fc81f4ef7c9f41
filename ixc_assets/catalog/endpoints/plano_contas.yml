api_endpoint: planejamento_analitico
description: "Chart of accounts."
pk_column: id
filter_prefix: planejamento_analitico
replication_key: null
strategy: full
columns:
  bigint: [
    id, id_planejamento, conta, auxiliar, sequencia_planejamento_analitico,
    id_planejamento_analitico_finan]
  text: [planejamento_analitico, tipo, classificacao, conta_dominio, previsao, ativo]
