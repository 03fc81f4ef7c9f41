api_endpoint: cliente_contrato_comodato
description: "Equipment on loan to customers."
pk_column: id
filter_prefix: movimento_produtos
in_database: filtered
replication_key: null
strategy: append
# IXC does not update its timestamp by itself. Returned or written-off equipment no longer changes.
recheck: ["status_comodato != D", "status_comodato != B"]
large: true
branches: [filial_id]
indexed: [id_contrato]
# Model-labelled.
personal: [mac]
columns:
  bigint: [
    id, patrimonio, id_patrimonio, id_produto, id_unidade, id_almox, id_login, id_devolucao,
    id_classificacao_tributaria, id_contrato, id_equipamento_tv]
  numeric: [
    qtde_saida, quantidade, valor_unitario, valor_total, pcomissao, pdesconto, vdesconto,
    fator_conversao]
  date: [data]
  text: [
    mac, numero_serie, numero_patrimonial, descricao, filial_id, status_comodato, tipo, estoque,
    unidade_sigla, tipo_produto]
credit: [antoniosaints/ixc-manager, PauloPeres/dashboard_velus, the joins of public IXC clients]
references:
  id_produto: produtos
  filial_id: filiais
  id_contrato: contratos
codes:
  status_comodato: {E: with the customer, D: returned, B: written off}
