api_endpoint: cliente_contrato
description: "Customer contracts. status: A active, I cancelled, P pre-contract, N blacklisted, D given up."
pk_column: id
filter_prefix: cliente_contrato
in_database: same
replication_key: ultima_atualizacao
strategy: delta
recheck: ["status != I"]
branches: [id_filial]
indexed: [id_cliente]
secrets: [
  credit_card_recorrente_token, credit_card_recorrente_dv_cartao, rec_token, rec_cartao,
  token_assinatura_digital, url_assinatura_digital]
harmless: [
  credit_card_recorrente_bandeira_cartao, credit_card_recorrente_carteira_antiga, rec_bandeira,
  assinatura_digital, integracao_assinatura_digital, selfie_photo, document_photo]
# Model-labelled.
personal: [
  email_cobranca, obs, obs_contrato, alerta_contrato, obs_desistencia, obs_cancelamento,
  email_assinatura_digital, contato_assinatura_digital, numero_antigo, obs_negativacao, bloco,
  bloco_novo, apartamento, apartamento_novo, cep, cep_novo, endereco, endereco_novo, numero,
  numero_novo, bairro, bairro_novo, complemento, complemento_novo, referencia, referencia_novo,
  latitude, latitude_novo, longitude, longitude_novo, document_photo, selfie_photo, chave_pix,
  nf_info_adicionais, descricao_aux_plano_venda, motivo_restri_auto_libera_parc,
  motivo_restricao_auto_desbloq, imp_motivo, imp_obs, range_inicial_summit, range_final_summit]
columns:
  bigint: [
    id, id_vd_contrato, id_cliente, id_tipo_contrato, id_filial, id_tipo_documento,
    id_carteira_cobranca, id_vendedor, id_modelo, tipo_doc_opc, fidelidade, tel_franquia_segundos,
    motivo_cancelamento, lote, condicao_pagamento_primeira_fat, avalista_1, avalista_2,
    id_tipo_doc_ativ, id_produto_ativ, id_cond_pag_ativ, id_vendedor_ativ, cidade, id_condominio,
    id_instalador, id_crm_negociacoes, tipo_doc_opc2, tipo_doc_opc3, tipo_doc_opc4,
    indicacao_contrato_id, num_parcelas_atraso, id_contrato_principal,
    credit_card_recorrente_carteira_antiga, id_responsavel, id_motivo_negativacao,
    id_indexador_reajuste, motivo_desistencia, testemunha_assinatura_digital, id_vindi,
    motivo_adicional, concorrente_mot_adicional, id_responsavel_desistencia,
    id_responsavel_cancelamento, id_responsavel_negativacao, id_notifica_massa,
    pix_recorrente_id_carteira_cobranca, id_motivo_inclusao]
  numeric: [
    valor_unitario, comissao, taxa_instalacao, desconto_fidelidade, taxa_improdutiva,
    ativacao_valor_parcela, tempo_permanencia]
  date: [
    data, data_validade, pago_ate_data, nao_bloquear_ate, nao_avisar_ate, data_cancelamento,
    data_validada, data_renovacao, data_negativacao, data_ativacao, imp_inicial, imp_final,
    dt_ult_ativacao, dt_ult_inativacao, dt_utl_negativacao, dt_ult_desb_conf, dt_ult_desativacao,
    dt_ult_bloq_manual, dt_ult_bloq_auto, dt_ult_finan_atraso, dt_ult_desiste, dt_ult_des_bloq_conf,
    data_cadastro_sistema, data_acesso_desativado, inicio_vigencia_summit, fim_vigencia_summit,
    dt_ult_liberacao_susp_parc, nao_susp_parc_ate, data_inicial_suspensao, data_final_suspensao,
    data_retomada_contrato, dt_ult_liberacao_temporaria, data_desistencia, data_expiracao,
    data_assinatura, dt_ult_desbloq_auto, dt_ult_desbloq_manual, dt_retorno_desb_conf]
  timestamp: [ultima_atualizacao]
  text: [
    status, status_internet, contrato, tipo, id_cidade, email_cobranca, tel_franquia_prefix, obs,
    obs_contrato, alerta_contrato, obs_desistencia, obs_cancelamento, ids_contratos_recorrencia,
    origem_cancelamento, situacao_financeira_contrato, aplicar_desconto_tempo_bloqueio,
    email_assinatura_digital, contato_assinatura_digital, isentar_contrato, tipo_localidade,
    estrato_social_col, agrupar_financeiro_contrato, status_recorrencia, numero_antigo, moeda,
    financeiro_migrado, descricao_aux_plano_venda, assinatura_digital,
    integracao_assinatura_digital, liberacao_bloqueio_manual, status_velocidade,
    tipo_produtos_plano, motivo_inclusao, url_assinatura_digital, token_assinatura_digital,
    cc_previsao, tipo_cobranca, renovacao_automatica, gerar_finan_assin_digital_contrato,
    base_geracao_tipo_doc, nf_info_adicionais, credit_card_recorrente_bandeira_cartao,
    credit_card_recorrente_token, ativacao_numero_parcelas, ativacao_vencimentos,
    venc_personalizado, com_entrada, dia_fixo_vencimento, tipo_condicao_pag, bloqueio_automatico,
    aviso_atraso, desbloqueio_confianca, desbloqueio_confianca_ativo, restricao_auto_desbloqueio,
    liberacao_suspensao_parcial, utilizando_auto_libera_susp_parc,
    restricao_auto_libera_susp_parcial, motivo_restri_auto_libera_parc, contrato_suspenso,
    protocolo_negativacao, obs_negativacao, endereco_padrao_cliente, condominio_novo, bloco,
    bloco_novo, apartamento, apartamento_novo, cep, cep_novo, endereco, endereco_novo, numero,
    numero_novo, bairro, bairro_novo, cidade_novo, complemento, complemento_novo, referencia,
    referencia_novo, latitude, latitude_novo, longitude, longitude_novo, document_photo,
    selfie_photo, credit_card_recorrente_dv_cartao, rec_token, rec_cartao, rec_bandeira, chave_pix]
table_columns:
  text: [
    aplica_desconto_tempo_bloqueio, ativo_summit, imp_bkp, imp_carteira, imp_importacao, imp_motivo,
    imp_obs, imp_realizado, imp_rede, imp_status, imp_treinamento, motivo_restricao_auto_desbloq,
    portabilidade_summit, range_final_summit, range_inicial_summit, updated_responsible_seller]
credit: [
  IXC's Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients,
  atplus-digital/crm-frontend]
references:
  id_vd_contrato: planos
  id_cliente: clientes
  id_filial: filiais
  id_carteira_cobranca: carteiras_cobranca
  id_vendedor: vendedores
  id_contrato_principal: contratos
  id_produto_ativ: produtos
  id_responsavel: funcionarios
  id_vendedor_ativ: vendedores
  id_instalador: fornecedores
  avalista_1: clientes
  avalista_2: clientes
  testemunha_assinatura_digital: contatos
  motivo_cancelamento: motivos_cancelamento
  cidade: cidades
  id_crm_negociacoes: negociacoes
  indicacao_contrato_id: contratos
  pix_recorrente_id_carteira_cobranca: carteiras_cobranca
codes:
  status:
    P: pre-contract
    A: active
    I: inactive (how a cancelled contract appears)
    N: reported to a credit bureau
    D: customer gave up
  status_internet:
    A: active
    D: disabled
    CM: blocked by hand
    CA: blocked automatically
    FA: payment overdue
    AA: awaiting signature
  status_velocidade: {N: normal speed, R: reduced speed}
  tipo: {I: internet, T: telephony, S: services, SVA: value-added service}
  motivo_inclusao:
    I: installation
    U: upgrade
    D: downgrade
    M: change of address
    T: change of technology
    L: change of holder
    N: negotiation
    R: reactivation
  tipo_cobranca: {P: default, I: printed, E: by e-mail}
portuguese_labels:
  status: {P: Pré-contrato, A: Ativo, I: Inativo, N: Negativado, D: Desistiu}
  status_internet:
    A: Ativo
    D: Desativado
    CM: Bloqueio Manual
    CA: Bloqueio Automático
    FA: Financeiro em atraso
    AA: Aguardando Assinatura
  status_velocidade: {N: Normal, R: Reduzida}
  tipo: {T: Telefonia, S: Serviços}
  motivo_inclusao:
    I: Instalação
    M: Mudança de Endereço
    T: Mudança de Tecnologia
    L: Mudança de titularidade
    N: Negociação
    R: Reativação
  tipo_cobranca: {P: Configuração padrão, I: Impresso, E: E-mail}
enums:
  agrupar_financeiro_contrato: [S, N, P]
  aplica_desconto_tempo_bloqueio: [S, N, P]
  aplicar_desconto_tempo_bloqueio: [S, N, P]
  assinatura_digital: [S, N, P]
  base_geracao_tipo_doc: [OPC, PROD, P]
  cc_previsao: [P, N, S, M]
  desbloqueio_confianca: [S, N, P]
  document_photo: [S, N, P]
  estrato_social_col: ["1", "2", "3", "4", "5", "6"]
  gerar_finan_assin_digital_contrato: [S, N, P]
  imp_status: [F, A]
  integracao_assinatura_digital: [S, N, P]
  liberacao_bloqueio_manual: [S, N, P]
  liberacao_suspensao_parcial: [H, D, P]
  origem_cancelamento: [M, A]
  selfie_photo: [S, N, P]
  situacao_financeira_contrato: [R, IR, I]
  status_internet: [CE]
  status_recorrencia: [AGUARDANDO_APROVACAO, APROVADA, REJEITADA, EXPIRADA, CANCELADA]
  tipo_localidade: [R, U]
  tipo_produtos_plano: [P, PLA, PRO]
yes_or_no: [
  ativo_summit, aviso_atraso, bloqueio_automatico, contrato_suspenso, desbloqueio_confianca_ativo,
  endereco_padrao_cliente, financeiro_migrado, imp_bkp, imp_carteira, imp_importacao, imp_realizado,
  imp_rede, imp_treinamento, isentar_contrato, portabilidade_summit, renovacao_automatica,
  restricao_auto_desbloqueio, restricao_auto_libera_susp_parcial, updated_responsible_seller,
  utilizando_auto_libera_susp_parc]
