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
secrets: [chave_acesso_nfcom, chave_acesso_nfcom_op, nfe_chave, nfe_chave_ao_enviar]
# Model-labelled.
personal: [
  obs, consumidor_final_razao, consumidor_final_cpf, placa, cnpj_venda, razao_venda, alerta_cliente,
  placa_rntc, xml_nf, pdf_nf, infCpl, infAdFisco, obsCont_xCampo, obsCont_xTexto, caminho_pdf_nfse,
  caminho_xml_dir, cnpj_nota_substituida, mot_cancelamento, mot_carta_correcao, nfe_referenciada,
  nfse_codigo_verificacao, placas, veic_placa, veic_rntc, xloc_despacho, xloc_exporta]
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
table_columns:
  bigint: [
    avalista_1, avalista_2, id_areceber, id_assinatura_cliente, id_carteira_cobranca, id_cfop,
    id_classificacao_tributaria, id_comodato, id_filial_destino, id_geracao_lote_financeiro_manual,
    id_lote_geracao_fatura, id_mot_cancelamento, id_saida_agrupada, id_transf_almox_top]
  numeric: [
    aprova_desconto_user, cbs_bc, cbs_valor, ibs_cb, ibs_estadual_valor, ibs_municipal_valor,
    icms_bc, icms_bcst, icms_valor, icms_valorst, iss_bc, iss_valor, iss_valor_retido, operador,
    pacrescimo, pdesconto, pdesconto_finan, tpemis_nfe, v_funttel, v_fust, vacrescimo,
    valor_bc_irrf, valor_cofins, valor_csll, valor_desc, valor_fcp, valor_fcp_st, valor_ii,
    valor_inss, valor_ipi, valor_irrf, valor_isentas_icms, valor_iva, valor_outras_icms,
    valor_outros, valor_pis, valor_produtos, valor_retido_bc_prev, valor_retido_cofins,
    valor_retido_csll, valor_retido_inss, valor_retido_irrf, valor_retido_pis, valor_retido_prev,
    valor_retido_retefuente, valor_retido_reteica, valor_retido_reteiva, valor_seg, vdesconto,
    vdesconto_finan]
  timestamp: [ultima_atualizacao]
  text: [
    ambiente_nf, ano_mes_nota_subistituida, aprova_desconto, caminho_pdf_nfse, caminho_xml_dir,
    chave_acesso_nfcom, chave_acesso_nfcom_op, cnpj_nota_substituida, cod_clasf_sped_saida,
    cod_classificacao_servico, data_emissao_pedido, data_geracao_nf, data_vencimento_areceber,
    eh_fatura, finalidade_nfe, formulario, id_lote_nfe, ids_areceber, ids_contratos_origem,
    ids_faturas_origem, infAdFisco, infCpl, mes_referencia, mod_nf_substituida,
    modelo_nota_substituida, mot_cancelamento, mot_carta_correcao, motivo_substituicao, natop_nf,
    nf_gerada_ajuste, nf_gerada_substituicao, nfe_chave, nfe_chave_ao_enviar, nfe_referenciada,
    nfe_referenciada_sigilo, nfe_status, nfse_codigo_verificacao, nota_retroativa,
    numero_nota_substituida, obsCont_xCampo, obsCont_xTexto, pdf_nf, placas, serie_nf,
    serie_nota_subistituida, status_ajuste_nf, status_ecommerce, status_substituicao_nf,
    tipo_tributacao, tp_faturamento_nfcom, tp_nota_credito, tp_nota_debito, tpimp_nfe,
    uf_saida_pais, valor_parcelas, veic_placa, veic_rntc, veic_uf, xloc_despacho, xloc_exporta,
    xml_nf]
credit: [IXC's Postman collection, antoniosaints/ixc-manager, atplus-digital/crm-frontend]
references:
  id_cliente: clientes
  id_comissionado: vendedores
  filial_id: filiais
  avalista_1: clientes
  avalista_2: clientes
  id_areceber: titulos
  id_carteira_cobranca: carteiras_cobranca
  id_contrato: contratos
  id_contrato_avulso: contratos
  id_filial_destino: filiais
  id_mot_cancelamento: motivos_cancelamento
codes:
  status:
    A: open
    F: finished
    C: cancelled
    D: denied
    AP: awaiting processing
    PE: processed with an error
  previsao: {N: accrual basis, S: cash basis}
enums:
  ambiente_nf: ["1", "2"]
  finalidade_nfe: ["1", "2", "3", "4", n62, s62, ad62, "5", "6"]
  formulario: [P, C, I, T]
  mod_nf_substituida: [nf21, nf22, nfcom62]
  modelo_nota_substituida: ["21", "22"]
  motivo_substituicao: ["01", "02", "03", "04", "05"]
  origem: [contrato_taxa_ativacao]
  status_ajuste_nf: [N, S]
  status_substituicao_nf: [N, S]
  tipo_tributacao: [ICMS, ISSQN]
  tp_nota_credito: ["01", "02", "03"]
  tp_nota_debito: ["01", "02", "03", "04", "05", "06", "07"]
  tpimp_nfe: ["1", "2", "3", "4", "5"]
yes_or_no: [
  aprova_desconto, eh_fatura, gera_estoque, impresso, nfe_referenciada_sigilo, nota_retroativa]
