api_endpoint: fn_carteira_cobranca
description: "Billing portfolios. Only an allow-list loads, as the rest holds bank credentials."
pk_column: id
filter_prefix: fn_carteira_cobranca
in_database: unconfirmed
replication_key: ultima_atualizacao
strategy: full
branches: [filial_id]
fields: [
  id, id_conta, filial_id, descricao, tipo_recebimento, ativo, gateway_nome, ultima_atualizacao]
secrets: [
  gerencia_client_secret, gerencia_client_secret_card, developer_application_key,
  reseller_authorization_code, gateway_token, galaxPayHash, galaxPayHashCard, creditcard_senha,
  creditcard_senhassl, creditCard_chave, creditcard_sslcert, creditcard_sslkey, pix_client_secret,
  pix_certificado, access_token, webhook_secret_key]
# Model-labelled.
personal: [email_carteira_cobranca]
# Types inferred from the names.
columns:
  bigint: [id, id_conta, filial_id]
  timestamp: [ultima_atualizacao]
  text: [
    descricao, tipo_recebimento, ativo, gateway_nome, gerencia_client_secret,
    gerencia_client_secret_card, developer_application_key, reseller_authorization_code,
    gateway_token, galaxPayHash, galaxPayHashCard, creditcard_senha, creditcard_senhassl,
    creditCard_chave, creditcard_sslcert, creditcard_sslkey, pix_client_secret, pix_certificado,
    pix_chave, pix_client_id, gerencia_client_id, creditcard_user]
table_columns:
  bigint: [
    galaxPayId, id_config_alt_pagamento, id_fn_areceber_modelo, id_plano_vindi,
    id_produto_cob_adicional]
  numeric: [
    arredondamento_caixa, baixa_automatica_dias, bloqueio_renegociado_n_dias, boleto_capa_x,
    boleto_capa_y, carteira_padrao_fatura, contador_nn, creditCard_juro,
    credit_card_porcentagem_taxa, credit_card_valor_taxa, data_credito_boleto, data_credito_pix,
    debito_carteira_vinculada, desconto_condicional_percentual, desconto_condicional_valor,
    desconto_p, desconto_v, dias_limite_pagamento_apos_vencimento, dias_vencimento_fatura,
    email_cobranca, enviar_pedido_baixa_vencimento, jurop, jurop_mes, juros_boleto_juno,
    juros_boleto_widepay, jurov, multap, multav, pix_tempo_validade, planejamento_tarifa,
    tamanho_quadro_endereco_x, tamanho_quadro_endereco_y, taxa, timeout, valor_tarifa_gateway,
    valor_tarifa_pix]
  text: [
    access_token, aceite, adiciona_obs_descricao, adiciona_remessa_auto_alt_data,
    adiciona_venc_descricao, agrupar_produtos_por_descricao, ambiente_homologacao_gateway,
    ambiente_teste, atraso, baixa_automatica, boleto_capa, boleto_capa_cliente_referencia,
    boleto_capa_imagem, boleto_capa_local, boleto_local_atualiza, boletos_capa_contratos, c_cedente,
    calcular_juros, carteira, carteira_widepay, classe_funcoes, codigo_edi7, codigo_flash,
    considerar_modelo_nao_fiscal, conta_cosmos, conta_gateway_ativa,
    contabiliza_retorno_filial_emissao, cor_fatura, creditCard_Nparcelas, creditCard_ambiente,
    creditCard_autenticar, creditCard_autorizar, creditCard_capturar, creditCard_local,
    creditCard_loja, creditCard_parcelamento, credit_card_repassar_taxa,
    credit_card_taxa_em_pagamentos, credit_card_tipo, creditcard_banceira_am,
    creditcard_banceira_au, creditcard_banceira_ca, creditcard_banceira_dc, creditcard_banceira_dn,
    creditcard_banceira_el, creditcard_banceira_jc, creditcard_banceira_ma, creditcard_banceira_vi,
    creditcard_gateway, data_ultima_atualizacao, data_validade_condicional, debito_classe,
    debito_convenio, desconto_proporcional, email_carteira_cobranca, endereco_envio_cobranca,
    envia_email_ao_gerar_finan, envia_email_gerencia, envia_push_ao_gerar_finan,
    enviar_cobranca_pix_whatsapp, enviar_pedido_baixa_renegociados,
    enviar_pedido_baixa_renegociados_debito, especie, especie_doc, expire_at, filtra_inicio_nn,
    finalizar_cob_bf, fone_cliente_capa, formato_detalhamento_fatura, gateway_retorno,
    gateway_tipo_impressao, gera_pix_gateway, gerencia_identificador_conta, gerencia_ip_callback,
    habilitar_recorrencia_cartao, imp_inst_proporcional, imp_inst_vencido, imp_nome_beneficiario,
    imp_nome_beneficiario_recibo, imp_nome_sacador_avalista, importado_gateway,
    imprime_endereco_boleto, imprime_fone_fatura_d, imprime_ligacoes_voip, imprime_prod_val_zero,
    imprime_tipo_resolucao_anatel, imprimir_beneficiario_gateway, imprimir_filial_conta,
    imprimir_filial_venda, informative_text, inicio_nosso_numero, instrucao1, instrucao2,
    instrucao3, instrucao4, instrucao5, instrucao6, instrucao7, instrucao8, l_impressao, l_remessa,
    l_retorno, lanca_tarifa_gateway, lanca_tarifa_pix, lancamento_tarifa, local_pagamento,
    mask_cpf_cnpj_impressao_boleto, modalidade_cobranca, mostra_cep_beneficiario_impressao,
    n_convenio, n_convenio_credisis, nosso_numero1, nosso_numero2, nosso_numero_const1,
    nosso_numero_const2, nova_api, nova_int_fortunus, numero_conta_f2b, obs_adicional_boleto,
    obs_anterior, obs_fn_areceber, obs_posterior, operacao, pedido_baixa_automatico,
    pedido_baixa_automatico_rec_cartao, pedido_baixa_automatico_rec_manual,
    pedido_baixa_automatico_rec_pix, pedido_baixa_automatico_recorencia_cartao,
    permite_atualizar_boleto_apos_data_ixc, permite_pagamento_por_chave_pix,
    permite_retentativas_pix_recorrente, pix_ambiente, pix_gateway, pix_modalidade, protestar,
    quem_distribui, quem_emite, recebimento_parcial_gateway, registrado, remessa_com_mensagem,
    sicredi_byte, sicredi_posto, sigla_arquivo_remessa, substrair_tarifa, tipo, tipo_baixa,
    tipo_carteira, tipo_chave_pix, tipo_data_baixa, url_callback, use_webhook_url_callback,
    utiliza_carne, utiliza_pix_recorrente, utilizar_baixa_apos_vencimento,
    utliza_numero_parcela_fixo, validar_clientes_bloqueados, validar_clientes_negativados_remessa,
    validar_juros_multa, validar_recebidos_remessa, validar_vencidos_remessa, valor_tarifa,
    variacao_carteira, versao_api, versao_integracao_banrisul, webhook_id, webhook_secret_key,
    webhook_url_callback, workspace_id]
credit: [atplus-digital/crm-frontend]
enums:
  tipo_recebimento: [
    Boleto, Cheque, Cartão, Dinheiro, Depósito, Gateway, Débito, Fatura, ArrecadacaoRecebimento,
    Pix]
yes_or_no: [ativo]
