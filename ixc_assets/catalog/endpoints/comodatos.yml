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
personal: [
  mac, descricao, numero_serie, historico, motivo_descarte, descricao_fornecedor,
  mp_ipi_cnpj_produtor]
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
table_columns:
  bigint: [
    id_acabamento, id_ajuste_estoque, id_assinatura_cliente_produto, id_baixa_lote, id_class_fiscal,
    id_cliente_contrato_servicos, id_contrato_servicos, id_entrada, id_estrutura, id_inventario,
    id_itens_pedido, id_lote, id_moeda, id_negociacao, id_oss_chamado, id_oss_mensagem,
    id_pedido_compra, id_pedido_compra_itens, id_pedido_os, id_requisacao_material_item, id_saida,
    id_su_oss_kit_equipamento, id_terceiro_oss, id_tipo_documento, id_transf_almox,
    id_transf_almox_item, id_usuario_descarte, id_vd_contratos_produtos]
  numeric: [
    aliquota_cbs_efetiva, aliquota_fcp, aliquota_fcp_st, aliquota_ibs_efetiva,
    aliquota_ibs_efetiva_munic, bfcp, bfcp_st, bicms, bicms_st, bipi, cbs_aliquota,
    cbs_ibs_base_calculo, cbs_valor, cofins_retido_aliquota, cofins_retido_valor, csll_aliquota,
    csll_valor, custo, di_seqadicao, difal_pfcupfdest, difal_picmsinter, difal_picmsinterpart,
    difal_picmsufdest, difal_vbcufdest, difal_vfcpufdest, difal_vicmsufdest, difal_vicmsufremet,
    forma_tributacao, gera_3020, ibs_estadual_aliquota, ibs_estadual_valor, ibs_municipal_aliquota,
    ibs_municipal_valor, icms_modBC, icms_modBCst, icms_pMVAST, icms_predbc, icms_predbcst,
    icms_sn_origem, inss_aliquota, inss_valor, irrf_aliquota, irrf_valor, iss_aliquota,
    iss_aliquota_retido, iss_uf, iss_valor, iss_valor_base_calculo, iss_valor_retido, mp_cofins_alq,
    mp_cofins_bc, mp_cofins_valor, mp_ii_alq, mp_ii_bc, mp_ii_desp_aduaneira, mp_ii_iof,
    mp_ii_valor, mp_iva_alq, mp_iva_bc, mp_iva_valor, mp_pis_alq, mp_pis_bc, mp_pis_valor,
    mp_reteica_aliquota, mp_reteica_valor, mp_reteiva_valor, old_itens_pedido, p_funttel, p_fust,
    pacrescimo, pdesconto_finan, pesob, pesol, pfcp_st, picms, picms_st, pipi, pis_retido_aliquota,
    pis_retido_valor, qtde_pedido, reducao_aliquota, reducao_aliquota_governamental,
    retefuente_retido_aliquota, retefuente_retido_valor, reteiva_aliquota, status_produto,
    ultima_situacao_patrimonio, v_funttel, v_fust, vacrescimo, valor_cotacao_diaria, valor_fcp,
    valor_fcp_st, valor_frete, valor_ibs, valor_icm, valor_icms_st, valor_ipi, valor_isentas_icms,
    valor_moeda_original, valor_outras_icms, valor_outros, vdesconto_finan, volumes]
  timestamp: [ultima_atualizacao]
  text: [
    cfop, cod_benef, cod_classificacao_servico, cod_classificacao_tribut_cbs_ibs,
    cod_situacao_tribut_cbs_ibs, codigo_especie, codigo_fornecedor, cofins_situacao_tributaria, cst,
    data_cotacao_diaria, descartado, descricao_fornecedor, di_adicao, di_cod_fabricante, ex_tipi,
    faturado_pedido_os, garantia_ate, garantia_oss, historico, icms_regime, icms_sn_stributaria,
    imobilizado, importando_dfe, iss_lista_servico, iss_municipio_ocorencia, iss_tributacao,
    item_nf_anterior, iva_situation, moeda_simbolo, motivo_descarte, movimento_cancelamento_venda,
    mp_ipi_classe_enguadramento, mp_ipi_cnpj_produtor, mp_ipi_codigo_enquadramento,
    mp_ipi_codigo_selo_controle, mp_ipi_sit_tributaria, mp_ipi_tipo_calculo, ncm, nfci,
    origem_movimento, pedido_os_faturado, pis_situacao_tributaria, status, tipo_fiscal_plano,
    tipo_preenchimento_tributacao, tipo_transferencia, tipo_tributacao, tributacao_digitada]
credit: [
  antoniosaints/ixc-manager, PauloPeres/dashboard_velus, the joins of public IXC clients,
  atplus-digital/crm-frontend]
references:
  id_produto: produtos
  filial_id: filiais
  id_contrato: contratos
  id_cliente_contrato_servicos: contratos_servicos
  id_contrato_servicos: contratos_servicos
  id_login: logins
  id_oss_chamado: ordens_servico
  id_oss_mensagem: ordens_servico_mensagens
  id_saida: vendas
  id_usuario_descarte: usuarios
  id_vd_contratos_produtos: planos_produtos
codes:
  status_comodato: {E: with the customer, D: returned, B: written off}
enums:
  estoque: [S, N, L]
  icms_regime: ["1", "2"]
  mp_ipi_tipo_calculo: [P, V]
  origem_movimento: [S, P]
  status: [N, C]
  status_comodato: [A]
  tipo: [E, S, I]
  tipo_fiscal_plano: [I, T, S, M, SVA, TV, SMP]
  tipo_preenchimento_tributacao: [CM, CA, CX]
  tipo_produto: [C, S, F, M, P, O]
  tipo_transferencia: [AOS]
  tipo_tributacao: [ICMS, ISSQN]
yes_or_no: [
  descartado, faturado_pedido_os, garantia_oss, imobilizado, importando_dfe,
  movimento_cancelamento_venda, pedido_os_faturado, tributacao_digitada]
