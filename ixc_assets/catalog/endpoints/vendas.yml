api_endpoint: vd_saida
description: "Sales and their fiscal documents."
pk_column: id
filter_prefix: vd_saida
in_database: unconfirmed
# The table has this column. If the API does not return it, the stream is read in full.
replication_key: ultima_atualizacao
strategy: delta
recheck: ["status != F", "status != C", "status != D"]
large: true
branches: [filial_id]
indexed: [id_cliente]
# Model-labelled.
personal: [
  obs, consumidor_final_razao, consumidor_final_cpf, placa, cnpj_venda, razao_venda, alerta_cliente]
# Types inferred from the names.
columns:
  bigint: [
    id, id_tipo_documento, id_cliente, id_condicao_pagamento, filial_id, id_contrato,
    id_contrato_avulso, id_produto_ativacao, id_im_imovel, id_almox_padrao_tipo_doc,
    id_lote_geracao_financeiro, id_geracao_lote, id_geracao_lote_assinaturas, id_transportadora,
    id_comissionado]
  numeric: [
    valor_total, valor_produto_ativacao, valor_frete, pcomissao, comissao_perc_recebimento,
    difal_vFCPUFDest, difal_vICMSUFDest, difal_vICMSUFRemet]
  date: [data_emissao, data_saida, data_cancelamento]
  text: [
    indFinal, indPres, documento, obs, status, impresso, criada_contrato_taxa_ativacao,
    gera_estoque, numero_nf, modelo_nf, serie, previsao, alerta_cliente, status_fat_os, nfse_lote,
    nfse_prot, nfse_status, numeracao_lote_ixc, origem, consumidor_final_razao,
    consumidor_final_cpf, modalidade_frete, placa, placa_uf, placa_rntc, cnpj_venda, razao_venda]
credit: [IXC's Postman collection, antoniosaints/ixc-manager]
references:
  id_cliente: clientes
  id_comissionado: vendedores
  filial_id: filiais
codes:
  status:
    A: open
    F: finished
    C: cancelled
    D: denied
    AP: awaiting processing
    PE: processed with an error
  previsao: {N: accrual basis, S: cash basis}
