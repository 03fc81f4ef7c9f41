# The tables behind the 42 streams in one ISP's database, from the types that
# atplus-digital/crm-frontend generated from it (commit cb34d875). That source does not say which
# strings are dates, so `date` and `datetime` are model-labelled.
cidade:
  number:
    api_id cod_cidade_nfse_forquilhinha_sc cod_ibge id uf
  string:
    cod_siafi codigo distrito_cod distrito_desc latitude longitude nome origem regiao
cliente:
  number:
    ativo_serasa cidade cidade_cob cidade_naturalidade codigo_operacao cond_pagamento dia_vencimento
    emp_cidade emp_remuneracao filial_id hotsite_acesso id id_campanha id_canal_venda
    id_candato_tipo id_concorrente id_condominio id_conta id_contato_principal
    id_fornecedor_conversao id_galaxPay id_myauth id_operadora_celular id_perfil id_segmento
    id_tipo_cliente id_vd_contrato_desejado id_vendedor id_vindi idx indicado_por num_dias_cob
    operador_neutro percentual_reducao pipe_id_organizacao plano_negociacao_auto_viab
    porta_ssh_sistema qtd_celular_calc_vel qtd_computador_calc_vel qtd_console_calc_vel
    qtd_pessoas_calc_vel qtd_smart_calc_vel quantidade_dependentes remessa_debito responsavel
    substatus_prospeccao tabela_preco tipo_cobranca_auto_viab uf uf_cob
  string:
    acesso_automatico_central alerta apartamento bairro bairro_cob bloco cep cep_cob cif cnpj_cpf
    cnpj_cpf_titular_conta complemento complemento_cob contato cpf_conjuge cpf_mae cpf_pai
    cpf_representante_1 cpf_representante_2 deb_agencia deb_automatico deb_conta email emp_cargo
    emp_cep emp_cnpj emp_contato emp_empresa emp_endereco emp_fone endereco endereco_cob external_id
    external_system facebook fantasia fone fone_conjuge freq_celular_calc_vel
    freq_computador_calc_vel freq_console_calc_vel freq_pessoas_calc_vel freq_smart_calc_vel
    hash_redefinir_senha hotsite_email identidade_mae identidade_pai identidade_representante_1
    identidade_representante_2 ie_identidade im inscricao_municipal ip_sistema iss_classificacao
    iss_classificacao_padrao isuf latitude longitude nacionalidade nome_conjuge nome_contador
    nome_mae nome_pai nome_representante_1 nome_representante_2 nome_social numero numero_antigo
    numero_cob numero_cob_antigo obs primeiro_acesso_central profissao ramal razao ref_com_empresa1
    ref_com_empresa2 ref_com_fone1 ref_com_fone2 ref_pes_fone1 ref_pes_fone2 ref_pes_nome1
    ref_pes_nome2 referencia referencia_cob resultado_calc_vel rg_conjuge rg_orgao_emissor senha
    senha_root_sistema skype telefone_celular telefone_comercial telefone_contador
    tipo_documento_identificacao tv_access_token tv_code tv_refresh_token url_sistema url_site
    website whatsapp yapay_token_account
  date:
    crm_data_abortamos crm_data_apresentando crm_data_negociando crm_data_novo crm_data_perdemos
    crm_data_sem_porta_disponivel crm_data_sem_viabilidade crm_data_sondagem crm_data_vencemos data
    data_cadastro data_nascimento data_nascimento_conjuge data_reserva_auto_viab emp_data_admissao
    nao_avisar_ate nao_bloquear_ate nascimento_mae nascimento_pai prospeccao_proximo_contato
    prospeccao_ultimo_contato
  datetime:
    data_hash_redefinir_senha tv_token_expires_in ultima_atualizacao
  enum:
    Sexo alterar_senha_primeiro_acesso antigo_acesso_central ativo atualizar_cadastro_galaxPay
    aviso_atraso bloqueio_automatico cadastrado_no_galaxPay cadastrado_via_viabilidade
    cli_desconta_iss_retido_total cob_envia_email cob_envia_sms cofins_retem contribuinte_icms
    convert_cliente_forn crm csll_retem desconto_irrf_valor_inferior estado_civil filtra_filial
    grau_satisfacao inss_retem irrf_retem melhor_periodo_reserva_auto_viab moradia orgao_publico
    participa_cobranca participa_pre_cobranca permite_armazenar_cartoes pis_retem rede_ativacao
    regime_fiscal_col regua_cobranca_considera regua_cobranca_notificacao regua_cobranca_wpp
    senha_hotsite_md5 status_internet status_prospeccao status_viabilidade tipo_assinante
    tipo_cliente_scm tipo_ente_governamental tipo_localidade tipo_pessoa tipo_pessoa_titular_conta
    tipo_rede
cliente_contrato:
  number:
    ativacao_valor_parcela avalista_1 avalista_2 cidade comissao concorrente_mot_adicional
    condicao_pagamento_primeira_fat credit_card_recorrente_carteira_antiga desconto_fidelidade
    fidelidade id id_carteira_cobranca id_cliente id_cond_pag_ativ id_condominio
    id_contrato_principal id_crm_negociacoes id_filial id_indexador_reajuste id_instalador id_modelo
    id_motivo_inclusao id_motivo_negativacao id_notifica_massa id_produto_ativ id_responsavel
    id_responsavel_cancelamento id_responsavel_desistencia id_responsavel_negativacao
    id_tipo_contrato id_tipo_doc_ativ id_tipo_documento id_vd_contrato id_vendedor id_vendedor_ativ
    id_vindi indicacao_contrato_id lote motivo_adicional motivo_cancelamento motivo_desistencia
    num_parcelas_atraso pix_recorrente_id_carteira_cobranca taxa_improdutiva taxa_instalacao
    tel_franquia_segundos tempo_permanencia testemunha_assinatura_digital tipo_doc_opc tipo_doc_opc2
    tipo_doc_opc3 tipo_doc_opc4 valor_unitario
  string:
    alerta_contrato apartamento ativacao_numero_parcelas ativacao_vencimentos bairro bloco cep
    chave_pix complemento contato_assinatura_digital contrato credit_card_recorrente_bandeira_cartao
    credit_card_recorrente_dv_cartao credit_card_recorrente_token descricao_aux_plano_venda
    email_assinatura_digital email_cobranca endereco id_cidade ids_contratos_recorrencia imp_motivo
    imp_obs latitude longitude moeda motivo_restri_auto_libera_parc motivo_restricao_auto_desbloq
    nf_info_adicionais numero numero_antigo obs obs_cancelamento obs_contrato obs_desistencia
    obs_negativacao protocolo_negativacao range_final_summit range_inicial_summit rec_bandeira
    rec_cartao rec_token referencia status_velocidade tel_franquia_prefix token_assinatura_digital
    url_assinatura_digital
  date:
    data data_acesso_desativado data_assinatura data_ativacao data_cadastro_sistema
    data_cancelamento data_desistencia data_expiracao data_final_suspensao data_inicial_suspensao
    data_negativacao data_renovacao data_retomada_contrato data_validada data_validade
    dt_retorno_desb_conf dt_ult_ativacao dt_ult_bloq_auto dt_ult_bloq_manual dt_ult_des_bloq_conf
    dt_ult_desativacao dt_ult_desb_conf dt_ult_desbloq_auto dt_ult_desbloq_manual dt_ult_desiste
    dt_ult_finan_atraso dt_ult_inativacao dt_ult_liberacao_susp_parc dt_ult_liberacao_temporaria
    dt_utl_negativacao fim_vigencia_summit imp_final imp_inicial inicio_vigencia_summit
    nao_avisar_ate nao_bloquear_ate nao_susp_parc_ate pago_ate_data
  datetime:
    ultima_atualizacao
  enum:
    agrupar_financeiro_contrato aplica_desconto_tempo_bloqueio aplicar_desconto_tempo_bloqueio
    assinatura_digital ativo_summit aviso_atraso base_geracao_tipo_doc bloqueio_automatico
    cc_previsao contrato_suspenso desbloqueio_confianca desbloqueio_confianca_ativo document_photo
    endereco_padrao_cliente estrato_social_col financeiro_migrado gerar_finan_assin_digital_contrato
    imp_bkp imp_carteira imp_importacao imp_realizado imp_rede imp_status imp_treinamento
    integracao_assinatura_digital isentar_contrato liberacao_bloqueio_manual
    liberacao_suspensao_parcial motivo_inclusao origem_cancelamento portabilidade_summit
    renovacao_automatica restricao_auto_desbloqueio restricao_auto_libera_susp_parcial selfie_photo
    situacao_financeira_contrato status status_internet status_recorrencia tipo tipo_cobranca
    tipo_localidade tipo_produtos_plano updated_responsible_seller utilizando_auto_libera_susp_parc
cliente_contrato_acrescimos:
  number:
    id id_contrato id_reajuste id_vd_contrato_produtos percentual valor
  string:
    descricao
  date:
    data data_validade
  enum:
    ativo
cliente_contrato_descontos:
  number:
    id id_contrato id_vd_contrato_produtos percentual valor
  string:
    descricao
  date:
    data_validade
  enum:
    origem
cliente_contrato_historico:
  number:
    id id_cliente id_contrato operador
  string:
    historico request_body response_body tipo url
  date:
    data
  datetime:
    created_at
cliente_contrato_servicos:
  number:
    execucoes execucoes_nf21 id id_almox id_areceber id_contrato id_contrato_aluguel id_im_imovel
    id_im_lanc_mensal id_login_tv id_lote id_lote_importacao id_lote_rotina id_oss_chamado
    id_oss_mensagem id_produto id_produto_contrato_vinc id_sip id_tipo_documento id_unidade
    id_vd_contrato_produtos pdesconto quantidade repetir_qtde valor_total valor_unitario vdesconto
  string:
    descricao observacao ultima_execucao
  date:
    data data_final_ligacoes data_inicial_ligacoes data_validade ultima_execucao_nf21
  enum:
    incluido_por_prorata origem origem_movimento repetir status status_nf21 tipo tipo_acres_desc
contato:
  number:
    caixa_mais_proxima cidade conversao_duplicada_marketing id id_caixa_ftth id_campanha
    id_candidato_tipo id_cliente id_concorrente id_condominio id_contato_tipo id_estagio
    id_estagio_anterior id_filial id_fornecedor id_perfil id_prospeccao id_responsavel id_segmento
    id_tipo_elemento id_tipo_relacionamento_contato id_vd_contrato indicado_por operador_neutro
    ordem_kanban pipe_id_pessoa quantidade_celular_lead quantidade_computador_lead
    quantidade_console_lead quantidade_pessoas_lead quantidade_smart_lead uf
  string:
    alerta apartamento bairro bloco cep cnpj_cpf complemento distancia_caixa_mais_proxima email
    endereco external_id external_system facebook fone_celular fone_comercial fone_residencial
    fone_whatsapp frequencia_celular_lead frequencia_computador_lead frequencia_console_lead
    frequencia_pessoas_lead frequencia_smart_lead identificador identificador_ultima_conversao
    ids_contratos_vinculados instagram latitude longitude nome numero obs origem_campaing
    origem_medium origem_source permissoes razao referencia senha skype velocidade_calculada website
  date:
    data data_nascimento data_ult_verificacao_viab
  datetime:
    data_cadastro ultima_atualizacao
  enum:
    ativo cadastro_site email_atendimento lead lid moradia principal status_viabilidade
    tipo_documento_identificacao_col tipo_localidade tipo_pessoa tipo_rede vincular_contrato
crm_negociacoes:
  number:
    cidade_negociacao criado_por fidelidade hotsite_acesso id id_assunto id_assunto_falha
    id_caixa_ftth id_campanha id_canal_origem id_cliente id_concorrente id_condicoes_pagamento
    id_condominio_negociacao id_contato id_contrato id_contrato_prospect id_estagio
    id_estagio_anterior id_filial id_funil id_grupo id_integracao id_login id_modelo_contrato
    id_oss_chamado id_perfil id_plano id_plano_negocio id_responsavel id_responsavel_atendimento
    id_responsavel_atendimento_falha id_segmento id_tipo_agendamento id_tipo_cobranca
    id_vendedor_ativ id_wfl_processo id_wfl_processo_falha operador_neutro ordem_kanban pipe_id
    porcentagem_ativacao_empresa porcentagem_ativacao_parceiro porta_ftth substatus tipo_cliente
    uf_negociacao valor_ativacao_empresa valor_ativacao_parceiro valor_fixo valor_mensal
  string:
    apartamento_negociacao bairro_negociacao bloco_negociacao cep_negociacao cif_negociacao
    complemento_negociacao descricao endereco_negociacao hora_inicio hotsite_email hotsite_senha
    latitude_negociacao login longitude_negociacao mensagem_falha menssagem numero_negociacao obs
    pacote_integracao referencia_negociacao senha service_type
  date:
    data_fechamento data_inicio data_pausado_ate data_reservada
  datetime:
    data_pausado_em data_perdemos data_vencemos previsao_fechamento ultima_atualizacao
  enum:
    acesso_automatico_central alerta assinatura_digital autenticacao auto_viabilidade
    considera_endereco_cliente inserir_acesso inserir_atendimento inserir_contrato inserir_tarefa
    melhor_horario_reserva moradia_negociacao origem prioridade prioridade_falha status
    tipo_conexao_mapa tipo_localidade_negociacao
empresa_setor:
  number:
    id id_chat id_depto token_bot_telegram_setor
  string:
    cor empresa_setor_chatid_telegram setor
  enum:
    ativo recebe_telegram_setor
filial:
  number:
    base_calculo_cbs_ibs cidade contador_cidade forma_tributacao id id_canal_venda_marketing id_cnae
    id_empresa id_envio_email_personalizado id_filial_doc_opc2 id_filial_doc_opc3 id_filial_doc_opc4
    id_filial_doc_opcional id_filial_isss_exig id_integracao_serasa id_rps_modelo_impressao
    identificador_na_febraban insentivo_fiscal integracao_assinatura_digital iss_exigibilidade
    nfe_id_email_envio_cliente nfe_id_envio_email_fornecedor nfse_cfps reducao_aliquota
    regime_tributario rotina_nfse smtp_envio_email_assinatura_contrato_digital
    tipo_documento_nota_entrada tipo_documento_nota_saida tv_id_regiao
  string:
    atividade_economica ato_anatel background_cor background_logo bairro cep cnae cnae_complementar
    cnpj cod_classificacao_tribut_cbs_ibs cod_situacao_tribut_cbs_ibs complemento contador_bairro
    contador_cep contador_cnpj contador_complemento contador_cpf contador_crc contador_email
    contador_endereco contador_fax contador_nome contador_numero contador_telefone contador_uf
    contato cor_mapa curl_type desc_auxiliar_fone_os email email_envio_contrato_assinado_filial
    email_suporte endereco facebook fantasia fax ie iest im im_numero_creci img_assinatura latitude
    logo logo_docs longitude nfce_csc nfce_id_token nfe_certificado nfe_chave nfe_email
    nfe_email_senha nfe_inf_complementar nfse_aedf nfse_client_id nfse_client_secret nfse_cod_cidade
    nfse_padrao nfse_senha_acesso nfse_url_servico numero numero_eot padrao_gerar_login ramal razao
    rt_especial sici_numero_fistel site telefone telefone1 token token_rdstation usuario_nfse
    whatsapp
  datetime:
    centro_custo_data_ativacao
  enum:
    amb_nacional ativo centro_custo_status certificado_valido ciiu_col contador envia_anexo_pdf
    envia_email_assinatura_digital_contrato enviar_email_suporte gerar_login
    importar_dfe_automaticamente insentivo_cultural inserir_inf_adic_contrato_descricao_servico
    mostrar_info_adicionais_anatel nfce_imprime_produtos nfe_ambiente nfe_ambiente_62 nfe_canhoto
    nfe_envia_pdf_email nfe_envia_xml_email nfe_formato_imp opcao_simples
    permite_conversoes_duplicadas regime_fiscal_col rt tipo_documento_identificacao_col tipo_pessoa
    tributacao_por_ramo_de_atividade
fn_apagar:
  number:
    cancelamento_id_operador conta_pagamento despesa_tipo filial_id id
    id_centro_custo_categoria_filtro id_centro_custo_criterio_rateio
    id_centro_custo_rel_centro_custo_categoria id_conta id_contas id_dado_bancario id_entrada
    id_fornecedor id_funcionario id_lote_importacao id_lote_pagamento id_mot_cancelamento id_origem
    id_remessa_pagamento sistema_origem valor valor_aberto valor_cancelado valor_pago
    valor_total_pago
  string:
    chave_pix codigo_barras documento duplicata lote numero_nota obs previsao
  date:
    data_cancelamento data_emissao data_termino data_vencimento debito_data
  datetime:
    data_pagamento ultima_atualizacao
  enum:
    centro_custo_regra_criterio comunicado eh_despesa_veiculo estornado liberado status
    status_auditoria tipo_pix
fn_areceber:
  number:
    baixa_id_operador boleto caixa cancelamento_id_operador conta_recebimento
    desconto_condicional_valor descontos_adicionais filial_id id id_assinatura_cliente
    id_carteira_cobranca id_cliente id_cobranca id_conta id_contrato id_contrato_avulso
    id_contrato_principal id_im_imovel id_lote_geracao_financeiro id_lote_geracao_financeiro_fatura
    id_mot_cancelamento id_nota_gerada id_nota_gerada_opc2 id_nota_gerada_opc3 id_nota_gerada_opc4
    id_remessa id_remessa_alteracao id_remessa_baixa id_renegociacao id_renegociacao_novo id_saida
    id_sip lote nparcela numero_parcela_recorrente pagamento_valor pix_id_carteira_cobranca valor
    valor_aberto valor_ate_vencimento valor_cancelado valor_cotacao_diaria
    valor_desconto_ate_vencimento valor_juros_multa valor_moeda_original valor_recebido
    valor_total_com_juros
  string:
    bandeira_pagamento charge_id credit_card_transaction_id documento duplicata gateway_link
    gerencianet_token ids_contratos_origem ids_faturas_origem linha_digitavel moeda motivo_alteracao
    nn_boleto obs origem_importacao pix_txid pix_txid_recorrente status_cobranca status_remessa
  date:
    credito_data data_cancelamento data_cotacao_diaria data_emissao data_final data_final_ligacoes
    data_inicial data_inicial_ligacoes data_vencimento pagamento_data validade_desconto_condicional
  datetime:
    baixa_data data_fin_cdr_voip data_ini_cdr_voip ultima_atualizacao
  enum:
    aguardando_confirmacao_pagamento arquivo_remessa_baixado baixa_automatica em_processamento
    enviado_remessa_baixa estornado forma_recebimento impresso libera_periodo liberado
    parcela_proporcional parcelado_cartao pix_status pix_status_recorrente previsao recebido_via_pix
    status tarifa_gateway_lancada tipo_cobranca tipo_pagamento_cartao tipo_recebimento
    tipo_renegociacao titulo_importado titulo_negativacao_integracao titulo_protestado
    titulo_renegociado
fn_areceber_mot_cancelamento:
  number:
    id id_conta
  string:
    motivo
  enum:
    ativo considerar_churn finalidade inadimplencia libera_periodo nao_vencidos_inadimplencia
fn_carteira_cobranca:
  number:
    arredondamento_caixa baixa_automatica_dias bloqueio_renegociado_n_dias boleto_capa_x
    boleto_capa_y carteira_padrao_fatura contador_nn creditCard_juro credit_card_porcentagem_taxa
    credit_card_valor_taxa data_credito_boleto data_credito_pix debito_carteira_vinculada
    desconto_condicional_percentual desconto_condicional_valor desconto_p desconto_v
    dias_limite_pagamento_apos_vencimento dias_vencimento_fatura email_cobranca
    enviar_pedido_baixa_vencimento filial_id galaxPayId id id_config_alt_pagamento id_conta
    id_fn_areceber_modelo id_plano_vindi id_produto_cob_adicional jurop jurop_mes juros_boleto_juno
    juros_boleto_widepay jurov multap multav pix_tempo_validade planejamento_tarifa
    tamanho_quadro_endereco_x tamanho_quadro_endereco_y taxa timeout valor_tarifa_gateway
    valor_tarifa_pix
  string:
    access_token aceite atraso boleto_capa_imagem c_cedente carteira carteira_widepay classe_funcoes
    codigo_edi7 codigo_flash conta_cosmos cor_fatura creditCard_Nparcelas creditCard_autorizar
    creditCard_chave creditCard_loja creditcard_gateway creditcard_senha creditcard_senhassl
    creditcard_sslcert creditcard_sslkey creditcard_user debito_classe debito_convenio descricao
    developer_application_key email_carteira_cobranca envia_push_ao_gerar_finan especie especie_doc
    galaxPayHash gateway_nome gateway_retorno gateway_tipo_impressao gateway_token
    gerencia_client_id gerencia_client_secret gerencia_identificador_conta gerencia_ip_callback
    habilitar_recorrencia_cartao imp_inst_proporcional imp_inst_vencido informative_text
    inicio_nosso_numero instrucao1 instrucao2 instrucao3 instrucao4 instrucao5 instrucao6 instrucao7
    instrucao8 l_impressao l_remessa l_retorno local_pagamento modalidade_cobranca n_convenio
    n_convenio_credisis nosso_numero1 nosso_numero2 nosso_numero_const1 nosso_numero_const2
    numero_conta_f2b obs_adicional_boleto obs_anterior obs_posterior operacao pix_certificado
    pix_chave pix_gateway pix_modalidade reseller_authorization_code sicredi_byte sicredi_posto
    sigla_arquivo_remessa url_callback valor_tarifa variacao_carteira webhook_id webhook_secret_key
    webhook_url_callback workspace_id
  date:
    data_validade_condicional
  datetime:
    data_ultima_atualizacao expire_at ultima_atualizacao
  enum:
    adiciona_obs_descricao adiciona_remessa_auto_alt_data adiciona_venc_descricao
    agrupar_produtos_por_descricao ambiente_homologacao_gateway ambiente_teste ativo
    baixa_automatica boleto_capa boleto_capa_cliente_referencia boleto_capa_local
    boleto_local_atualiza boletos_capa_contratos calcular_juros considerar_modelo_nao_fiscal
    conta_gateway_ativa contabiliza_retorno_filial_emissao creditCard_ambiente creditCard_autenticar
    creditCard_capturar creditCard_local creditCard_parcelamento credit_card_repassar_taxa
    credit_card_taxa_em_pagamentos credit_card_tipo creditcard_banceira_am creditcard_banceira_au
    creditcard_banceira_ca creditcard_banceira_dc creditcard_banceira_dn creditcard_banceira_el
    creditcard_banceira_jc creditcard_banceira_ma creditcard_banceira_vi desconto_proporcional
    endereco_envio_cobranca envia_email_ao_gerar_finan envia_email_gerencia
    enviar_cobranca_pix_whatsapp enviar_pedido_baixa_renegociados
    enviar_pedido_baixa_renegociados_debito filtra_inicio_nn finalizar_cob_bf fone_cliente_capa
    formato_detalhamento_fatura gera_pix_gateway imp_nome_beneficiario imp_nome_beneficiario_recibo
    imp_nome_sacador_avalista importado_gateway imprime_endereco_boleto imprime_fone_fatura_d
    imprime_ligacoes_voip imprime_prod_val_zero imprime_tipo_resolucao_anatel
    imprimir_beneficiario_gateway imprimir_filial_conta imprimir_filial_venda lanca_tarifa_gateway
    lanca_tarifa_pix lancamento_tarifa mask_cpf_cnpj_impressao_boleto
    mostra_cep_beneficiario_impressao nova_api nova_int_fortunus obs_fn_areceber
    pedido_baixa_automatico pedido_baixa_automatico_rec_cartao pedido_baixa_automatico_rec_manual
    pedido_baixa_automatico_rec_pix pedido_baixa_automatico_recorencia_cartao
    permite_atualizar_boleto_apos_data_ixc permite_pagamento_por_chave_pix
    permite_retentativas_pix_recorrente pix_ambiente protestar quem_distribui quem_emite
    recebimento_parcial_gateway registrado remessa_com_mensagem substrair_tarifa tipo tipo_baixa
    tipo_carteira tipo_chave_pix tipo_data_baixa tipo_recebimento use_webhook_url_callback
    utiliza_carne utiliza_pix_recorrente utilizar_baixa_apos_vencimento utliza_numero_parcela_fixo
    validar_clientes_bloqueados validar_clientes_negativados_remessa validar_juros_multa
    validar_recebidos_remessa validar_vencidos_remessa versao_api versao_integracao_banrisul
fn_movim_finan:
  number:
    conta_ credito debito debito_aux_composto descontos_adicionais filial_id id
    id_adiantamento_cliente id_adiantamento_fornecedor id_ajuste_estoque id_arquivo_importado
    id_baixa_lote id_centro_custo_categoria_filtro id_centro_custo_criterio_rateio
    id_centro_custo_criterio_rateio_centro_resultado id_centro_custo_projeto
    id_centro_custo_rel_centro_custo_categoria id_centro_resultado_rel_centro_custo_categoria
    id_classe_finan id_cli_aux_rec id_conciliacao_lote id_conta id_conta_class_finan_a id_entrada
    id_fn_tranferencia_caixa id_fornecedor id_grade_contabil id_inventario id_lote_retorno
    id_motivo_desconto id_movim_cheque id_movim_finan id_movimento_produto_comodato id_operador
    id_origem id_pagar id_receber id_renegociacao id_saida id_transf_almox pacrescimo pdesconto
    sistema_origem vacrescimo valor_liquido_recebido valor_recebido_dinheiro valor_troco vdesconto
  string:
    atualizado_por cancelamento chave_recebimento chave_recebimento_unico conciliado_extrato
    conciliado_fn documento historico registrado_por
  date:
    data data_pagamento data_recebimento vencimento
  datetime:
    registrado_em ultima_atualizacao
  enum:
    centro_custo_regra_criterio centro_resultado_regra_criterio conciliado
    estrutura_centro_custo_centro_resultado tipo_lanc tipo_recebimento
fornecedor:
  number:
    cidade despesa_tipo id id_cliente_conversao id_conta id_operadora_celular paiz tipo
    tipo_plano_id
  string:
    bairro celular cep cpf_cnpj duplicata email endereco fantasia ie_identidade
    iss_classificacao_padrao lote nomecidade numero obs pix_celular pix_cpf_cnpj razao referencia
    representante rg_orgao_emissor siglauf site telefone telefone_representante
  date:
    data data_nascimento
  datetime:
    ultima_atualizacao
  enum:
    ativo cli_desconta_iss_retido_total cofins_retem contribuinte_icms csll_retem
    desconto_irrf_valor_inferior inss_retem irrf_retem pis_retem regime_fiscal_col
    tipo_documento_identificacao_col tipo_pessoa
funcionarios:
  number:
    cidade cod_integracao_folha coeficiente ctps_cidade_emissao dependentes_ir filial_id id
    id_centro_custo_categoria_filtro id_centro_custo_criterio_rateio
    id_centro_custo_rel_centro_custo_categoria id_chat_telegram_funcionario id_conta id_conta_decimo
    id_conta_salario id_departamento id_email_smtp id_funcao id_perfil_jornada_trabalho
    id_setor_padrao id_veiculo_padrao maximo_os_dia num_dependentes num_manequim
    percen_max_desc_areceber pipe_id_usuario prj_custo_hora_adicionais prj_custo_hora_base ramal
    salario uf
  string:
    agencia agencia_dv bairro banco camara_centralizadora cep chave_pix cnh_numero complemento conta
    cor_mapa cpf_cnpj cpf_conjuge ctps_numero ctps_serie dep_dois_cpf dep_dois_nome dep_dois_rg
    dep_tres_cpf dep_tres_nome dep_tres_rg dep_um_cpf dep_um_nome dep_um_rg email endereco falar_com
    fone fone_celular fone_emergencia funcionario ie_identidade img_assinatura nacionalidade
    nome_conjuge nome_mae nome_pai numero numero_conta_dv obs pis_numero rastreador referencia
    rg_conjuge rg_orgao_emissor telefone_comercial telegram_chat_id_funcionario titulo_numero
    titulo_secao titulo_zona ultima_latitude ultima_longitude
  date:
    cnh_vencimento ctps_data_emissao data_admissao data_demissao data_nascimento pis_data
    rg_data_emissao
  datetime:
    gps_time last_location_update ultima_atualizacao
  enum:
    ativo camiseta cnh_seleciona cor_raca cpf_seleciona ctps_seleciona envia_email_os envia_sms_os
    envia_telegram_os estado_civil estagio_escolaridade exibir_colaborador_inmap ferias_colaborador
    grau_escolaridade integracao_calendario mostrar_no_quadro_kanban obrigar_marcar_quilometragem
    periodo_escolaridade pis_seleciona possui_deficiencia rastreador_tipo regra_centro_rateio
    rg_seleciona tipo_chave_pix tipo_deficiencia tipo_documento_identificacao_col tipo_recebimento
    titulo_eleitoral_seleciona vinculo_config_roteirizacao
movimento_produtos:
  number:
    aliquota_cbs_efetiva aliquota_fcp aliquota_fcp_st aliquota_ibs_efetiva
    aliquota_ibs_efetiva_munic bfcp bfcp_st bicms bicms_st bipi cbs_aliquota cbs_ibs_base_calculo
    cbs_valor cfop codigo_especie cofins_retido_aliquota cofins_retido_valor csll_aliquota
    csll_valor custo di_cod_fabricante di_seqadicao difal_pfcupfdest difal_picmsinter
    difal_picmsinterpart difal_picmsufdest difal_vbcufdest difal_vfcpufdest difal_vicmsufdest
    difal_vicmsufremet fator_conversao filial_id forma_tributacao gera_3020 ibs_estadual_aliquota
    ibs_estadual_valor ibs_municipal_aliquota ibs_municipal_valor icms_modBC icms_modBCst
    icms_pMVAST icms_predbc icms_predbcst icms_sn_origem id id_acabamento id_ajuste_estoque id_almox
    id_assinatura_cliente_produto id_baixa_lote id_class_fiscal id_classificacao_tributaria
    id_cliente_contrato_servicos id_contrato id_contrato_servicos id_devolucao id_entrada
    id_equipamento_tv id_estrutura id_inventario id_itens_pedido id_login id_lote id_moeda
    id_negociacao id_oss_chamado id_oss_mensagem id_patrimonio id_pedido_compra
    id_pedido_compra_itens id_pedido_os id_produto id_requisacao_material_item id_saida
    id_su_oss_kit_equipamento id_terceiro_oss id_tipo_documento id_transf_almox id_transf_almox_item
    id_unidade id_usuario_descarte id_vd_contratos_produtos inss_aliquota inss_valor irrf_aliquota
    irrf_valor iss_aliquota iss_aliquota_retido iss_uf iss_valor iss_valor_base_calculo
    iss_valor_retido mp_cofins_alq mp_cofins_bc mp_cofins_valor mp_ii_alq mp_ii_bc
    mp_ii_desp_aduaneira mp_ii_iof mp_ii_valor mp_iva_alq mp_iva_bc mp_iva_valor mp_pis_alq
    mp_pis_bc mp_pis_valor mp_reteica_aliquota mp_reteica_valor mp_reteiva_valor old_itens_pedido
    p_funttel p_fust pacrescimo patrimonio pcomissao pdesconto pdesconto_finan pesob pesol pfcp_st
    picms picms_st pipi pis_retido_aliquota pis_retido_valor qtde_pedido qtde_saida quantidade
    reducao_aliquota reducao_aliquota_governamental retefuente_retido_aliquota
    retefuente_retido_valor reteiva_aliquota status_produto ultima_situacao_patrimonio v_funttel
    v_fust vacrescimo valor_cotacao_diaria valor_fcp valor_fcp_st valor_frete valor_ibs valor_icm
    valor_icms_st valor_ipi valor_isentas_icms valor_moeda_original valor_outras_icms valor_outros
    valor_total valor_unitario vdesconto vdesconto_finan volumes
  string:
    cod_benef cod_classificacao_servico cod_classificacao_tribut_cbs_ibs cod_situacao_tribut_cbs_ibs
    codigo_fornecedor cofins_situacao_tributaria cst descricao descricao_fornecedor di_adicao
    ex_tipi historico icms_sn_stributaria iss_lista_servico iss_municipio_ocorencia iss_tributacao
    item_nf_anterior iva_situation mac moeda_simbolo motivo_descarte mp_ipi_classe_enguadramento
    mp_ipi_cnpj_produtor mp_ipi_codigo_enquadramento mp_ipi_codigo_selo_controle
    mp_ipi_sit_tributaria ncm nfci numero_patrimonial numero_serie pis_situacao_tributaria
    unidade_sigla
  date:
    data data_cotacao_diaria garantia_ate
  datetime:
    ultima_atualizacao
  enum:
    descartado estoque faturado_pedido_os garantia_oss icms_regime imobilizado importando_dfe
    movimento_cancelamento_venda mp_ipi_tipo_calculo origem_movimento pedido_os_faturado status
    status_comodato tipo tipo_fiscal_plano tipo_preenchimento_tributacao tipo_produto
    tipo_transferencia tipo_tributacao tributacao_digitada
planejamento:
  number:
    contador id nivel_superior
  string:
    cod_planejamento conta_dominio planejamento
  enum:
    subtipo tipo
planejamento_analitico:
  number:
    auxiliar conta id id_planejamento id_planejamento_analitico_finan
    sequencia_planejamento_analitico
  string:
    classificacao conta_dominio planejamento_analitico tipo
  enum:
    ativo previsao
produtos:
  number:
    altura cambio codigo_tecido controle_impressao_etiqueta custo_estoque custo_medio
    custo_medio_total ecommerce_prioridade id id_assinatura_integracao id_categoria_patrimonio
    id_centro_custo_criterio_rateio id_centro_custo_rel_centro_custo_categoria_padrao
    id_centro_resultado_rel_centro_custo_categoria_padrao id_class_fiscal id_class_fiscal_entrada
    id_classe_financeira id_classificacao_tributaria_col id_conta_comodato id_conta_despesa
    id_conta_estoque id_conta_receita id_fr_faturamento_classificacoes id_integracao_fiscal_col
    id_integracao_iot id_integracao_tv id_plano_mvno id_sub_grupo id_sva_integracao id_tabela_fipe
    id_tipo_documento_servico id_tipo_documento_servico_pj integrador iss_natureza_operacao km
    largura limite_pacote margem_lucro pcomissao pesob pesol preco_base profundidade qtde_entrada
    qtde_inventario qtde_max qtde_min qtde_saida qtde_tecido_almofadas qtde_tecido_base qtdportas
    saldo total_tickets_watch tv_LineUp tv_dias_expiracao_pacote_temporario tv_id_canais
    tv_id_pacote_canais tv_id_pacote_servicos tv_id_pacote_servicos_watch tv_id_pacote_temporario
    tv_id_plataforma tv_id_servicos ultima_qtde_entrada ultima_qtde_saida unidade vICMSSTRet valor
    valor_adicional_pacote valor_custo
  string:
    chassi cod_classificacao_servico cod_servico codigo codigo_barras codigo_externo_produto_col
    descricao descricao_alt descricao_completa descricao_pacote_watch descricao_produto_col
    id_produto_iot id_produtos_ncm_cest id_sva_pacote id_sva_pacote_adicional
    identificacao_item_sped imagem link mostra_valor_ecommerce ncm obs plataforma
    plataforma_integracao produto_playhub renavan subgrupo_tipo tariff_plan tipo_ecommerce
    tp_transacao_pry tv_dtvgo_produtos_disponiveis tv_id_pacotes tv_id_pacotes_adicionais
    tv_standalone valor_prefixo valor_sufixo veiculo_combustivel veiculo_cor
  date:
    data_inventario data_ultima_compra tv_data_expiracao_pacote_temporario
  datetime:
    tv_data_final tv_data_inicial ultima_atualizacao vencimento_garantia
  enum:
    aceita_valor ativo centro_custo_regra_criterio checkbox1 checkbox10 checkbox11 checkbox12
    checkbox13 checkbox14 checkbox15 checkbox16 checkbox17 checkbox18 checkbox19 checkbox2
    checkbox20 checkbox21 checkbox22 checkbox23 checkbox24 checkbox25 checkbox26 checkbox27
    checkbox28 checkbox29 checkbox3 checkbox30 checkbox31 checkbox32 checkbox33 checkbox34
    checkbox35 checkbox36 checkbox37 checkbox38 checkbox39 checkbox4 checkbox40 checkbox5 checkbox6
    checkbox7 checkbox8 checkbox9 controla_estoque ecommerce ecommerce_pg_inicial
    excecao_tributacao_nfcom icms_issqn movimentacao tipo tipo_produto_integracao
rad_caixa_ftth:
  number:
    capacidade id id_cidade id_diretorio id_interface id_mini_projeto id_projeto id_tecnologia
    id_transmissor idx
  string:
    bairro cep codigo_estilo_caixa descricao endereco external_id latitude longitude numero
    obs_caixa_ftth
  datetime:
    ultima_atualizacao
  enum:
    status tipo
radacct:
  number:
    acctinputoctets acctinterval acctoutputoctets acctsessiontime acctstartdelay acctstopdelay
    cliente radacctid
  string:
    acctauthentic acctsessionid acctterminatecause acctuniqueid calledstationid callingstationid
    connectinfo_start connectinfo_stop delegatedipv6prefix framedipaddress framedipv6prefix
    framedprotocol groupname nasipaddress nasipv6address nasportid nasporttype realm servicetype
    username xascendsessionsvrkey
  datetime:
    acctstarttime acctstoptime acctupdatetime
radgrupos:
  number:
    franquia_mensal id id_plano_atraso id_plano_franquia id_plano_reduzir id_plano_turbinar id_pool
    id_produto id_rad_dns id_radgrupo_planos id_sub_projeto operador_neutro reduzir_dias_atraso
    sici_faixa_veloc valor_produto
  string:
    address_list address_list_ipv6 cisco_police_in cisco_police_out cor_mapa dici_download download
    download_busrt download_busrt_th download_busrt_time egress_cisco_policy_ipv6
    egress_juniper_policy_ipv4 egress_juniper_policy_ipv6 egress_juniper_policy_l2 garantia_download
    garantia_upload grupo horas_normal horas_reduzido horas_turbinado ingress_cisco_policy_ipv6
    ingress_juniper_policy_ipv4 ingress_juniper_policy_ipv6 ingress_juniper_policy_l2
    nome_perfil_router nome_perfil_router_huawei nome_perfil_router_nokia olt_hw_download
    olt_hw_upload pacote_integracao perfil_fiberhome perfil_juniper_ipv6 plano_velocidade_neutro
    rate_limit red_download red_download_busrt red_download_busrt_th red_download_busrt_time
    red_garantia_download red_garantia_upload red_upload red_upload_busrt red_upload_busrt_th
    red_upload_busrt_time service_type sici_tecnologia tempo_aviso tur_download tur_download_busrt
    tur_download_busrt_th tur_download_busrt_time tur_garantia_download tur_garantia_upload
    tur_upload tur_upload_busrt tur_upload_busrt_th tur_upload_busrt_time upload upload_busrt
    upload_busrt_th upload_busrt_time url_aviso
  datetime:
    ultima_atualizacao
  enum:
    alteracao_velocidade ativa_parametro_v6_juniper ativo_normal cisco_ativo cisco_dinamic_qos
    cisco_static_qos dici_tipo_conexao_mapa gera_param_accel juniper_static_policy prioridade
    qos_ativo red_ativo red_prioridade sici_dedicado tipo tipo_franquia tipo_integracao_neutra
    tur_ativo tur_prioridade type_band_control usa_active usa_perfil_huawei
    usa_perfil_huawei_dinamico usa_perfil_nokia usa_perfil_nokia_dinamico usar_perfil_nokia_e
radpop_radio_cliente_fibra:
  number:
    apartamento cidade frame id id_activity id_caixa_ftth id_condominio id_contrato id_hardware
    id_login id_perfil id_projeto id_radpop_radio_porta id_ramal id_transmissor onu_numero
    perfil_onu_cliente ponno porta_ftth porta_web_onu_cliente rack sinal_rx sinal_tx slotno
    temperatura vlan voltagem
  string:
    bairro bloco causa_ultima_queda cep comandos complemento distancia_onu endereco gemport
    id_onu_unms ip_gerencia latitude login_onu_cliente longitude mac nome numero onu_tipo ponid
    porta_telnet_onu_cliente referencia script_onu_cliente senha_onu_cliente senha_pppoe_hub senorid
    serial_number service_port tipo_autenticacao usuario_pppoe_hub valores_antigos versao vlan_dhcp
    vlan_iptv vlan_outros vlan_pppoe vlan_tr69 vlan_voip
  datetime:
    data_sinal ultima_atualizacao
  enum:
    endereco_padrao_cliente onu_compartilhada onu_rede_neutra posicao_inconsistente radpop_estrutura
    status_autorizado status_potencia tipo_operacao
radusuarios:
  number:
    apartamento cidade count_desconexao download_atual franquia_consumo franquia_consumo_up
    franquia_maximo ftth_porta id id_caixa_ftth id_cliente id_concentrador id_condominio id_contrato
    id_df_projeto id_filial id_grupo id_hardware id_integracao id_porta_transmissor id_predio
    id_rad_dns id_radgrupos_pools id_reserva_rede_neutra id_transmissor interface
    interface_transmissao login_simultaneo metragem_externa metragem_interna mtu
    perfil_autorizar_onu pool_radius porta_aux porta_router2 splitter tempo_conectado tempo_conexao
    upload_atual vlan
  string:
    acct_session_id agent_circuit_id autenticacao_wpa bairro bloco cep complemento concentrador
    conexao endereco framed_pd_ipv6 gw_vlan ip ip_aux ip_aviso latitude login longitude lte_apns
    lte_auth_key lte_auth_opc lte_id mac modelo_tranmissor motivo_desconexao numero obs onu_mac
    pacote_lte pd_ipv6 porta_http referencia rota senha senha_rede_sem_fio senha_rede_sem_fio_5ghz
    senha_router1 senha_router2 senha_wpa2aes sinal_ultimo_atendimento ssid_router_wifi
    ssid_router_wifi_5ghz tipo_conexao tronco usuario_router1 usuario_wpa2aes vlan_ip_rede
  datetime:
    ultima_atualizacao ultima_conexao_final ultima_conexao_inicial
  enum:
    ativo autenticacao autenticacao_mac autenticacao_por_mac autenticacao_wps auto_preencher_ip
    auto_preencher_ipv6 auto_preencher_mac cache cliente_tem_a_senha endereco_padrao_cliente
    fixar_ip fixar_ipv6 framed_autopreencher_ipv6 framed_fixar_ipv6 framed_relaciona_ipv6_ao_login
    framed_relacionar_ipv6_ao_login franquia_atingida online onu_compartilhada ponta
    relacionar_concentrador_ao_login relacionar_ip_ao_login relacionar_ipv6_ao_login
    relacionar_mac_ao_login senha_md5 service_tag_vlan tipo_acesso tipo_conexao_mapa
    tipo_equipamento tipo_vinculo_plano
radusuarios_consumo_m:
  number:
    consumo consumo_upload id id_login maior_id_consumo
  datetime:
    data
su_diagnostico:
  number:
    id id_diagnostico id_setor
  string:
    descricao
  datetime:
    ultima_atualizacao
  enum:
    ativo
su_mensagens:
  number:
    existe_pendencia_externa id id_evento_status id_resposta id_su_diagnostico id_ticket operador
  string:
    latitude longitude mensagem observacao titulo
  datetime:
    data data_final data_inicio ultima_atualizacao
  enum:
    status su_status visibilidade_mensagens
su_oss_assunto:
  number:
    horario_tempo_assunto id id_checklist id_cond_pag_patrimonio_venda id_cond_pag_produto
    id_cond_pag_servico id_feedback id_msg_omnichannel_deslocamento id_oss_kit id_processo
    id_questionario id_questionario_analise_risco id_resposta_padrao id_resposta_padrao_finalizacao
    id_sms_deslocamento id_tipo_doc_comodato id_tipo_doc_patrimonio_venda id_tipo_doc_pedido
    id_tipo_doc_servico id_vendedor_faturamento layout_impressao meta_horas_abertura
    meta_horas_agendamento metas_horas_abertura_ticket modelo_email numero_de_vias
    quantidade_equipamentos quantidade_fotos_finalizacao_os quantidade_produtos
    service_mobile_max_parc_adic_serv setor_su_oss_chamado su_oss_modelo_impressao valor_comissao
  string:
    assunto cor_marcador descricao formato_endereco msg_regiao_manutencao
  datetime:
    ultima_atualizacao
  enum:
    ativo card_data_reservada conceder_desconto_login_regiao_manutencao considerar_sla
    conta_limite_os_viab contrato_obrigatorio diagnostico_obrigatorio_finalizacao_os endereco_padrao
    equipe_obrigatoria_finalizacao_os exige_comodato_finalizar_os exige_fotos_finalizacao_os
    exige_produto_finalizar_os fat_somente_finalizada finalidade habilita_assinatura_cliente
    habilitar_mini_projeto imprimir_prod_serv imprimir_produto imprimir_servico
    integracao_assinatura_digital localizacao_obrigatoria_cliente_finalizacao_os
    localizacao_obrigatoria_login_finalizacao_os login_obrigatorio
    mesclar_mini_projetos_ao_finalizar_os mostra_hotsite mostrar_checklist_analise_risco
    mostrar_no_service obrigar_preenchimento_canal_atendimento obrigar_processo_atendimento
    obrigatorio_status_complementar permite_abrir_cliente_atraso prioridade_padrao
    sla_apenas_dias_uteis tipo tipo_cobranca tipo_comissao validar_choque_horarios_agendamento_os
    wiz_arquivos wiz_assinatura wiz_assinatura_obrig wiz_autorizar_ONU wiz_comodato
    wiz_dados_tecnicos wiz_localizacao wiz_mensalidade wiz_produtos wiz_resumo_os
    wiz_service_mobile_adicionais wiz_service_mobile_anexos wiz_service_mobile_checklist
    wiz_service_mobile_config_dispositivo wiz_service_mobile_enviar_sms_deslocamento
    wiz_service_mobile_loc wiz_service_mobile_onu wiz_service_mobile_prod_imobilizados
    wiz_service_mobile_prod_outros wiz_servico
su_oss_chamado:
  number:
    id id_assunto id_cidade id_circuito id_cliente id_cobranca id_condominio id_contrato_kit
    id_estrutura id_filial id_login id_oss_chamado id_receber id_resposta id_su_diagnostico
    id_tecnico id_ticket id_usuario_reabertura id_wfl_param_os id_wfl_tarefa idx liberado setor
    status_pesquisa_satisfacao valor_outras_despesas valor_total valor_total_comissao
    valor_unit_comissao
  string:
    apartamento bairro bloco complemento endereco id_atendente justificativa_sla_atrasado latitude
    longitude mensagem mensagem_resposta motivo_reabertura preview protocolo referencia status_sla
  date:
    data_reservada
  datetime:
    data_abertura data_agenda data_agenda_final data_fechamento data_final data_hora_analise
    data_hora_assumido data_hora_encaminhado data_hora_execucao data_inicio data_prazo_limite
    data_prev_final data_reabertura data_reagendar ultima_atualizacao
  enum:
    gera_comissao habilita_assinatura_cliente impresso melhor_horario_agenda
    mostrar_os_sem_funcionario notificacao_push_agrupada origem_cadastro origem_endereco
    origem_endereco_estrutura origem_finalizacao origem_os_aberta prioridade status
    status_assinatura tipo
su_oss_chamado_mensagem:
  number:
    id id_chamado id_compromisso id_diagnostico_especifico id_equipe id_evento id_evento_status
    id_operador id_proxima_tarefa id_resposta id_su_diagnostico id_tecnico
  string:
    historico latitude longitude mensagem
  datetime:
    data data_final data_inicio gps_time
  enum:
    finaliza_processo gera_comissao origem_registro status tipo_cobranca
su_oss_evento:
  number:
    id
  string:
    descricao
su_ticket:
  number:
    id id_assunto id_canal_atendimento id_circuito id_cliente id_contrato id_estrutura
    id_evento_status_processo id_filial id_login id_responsavel_tecnico id_resposta
    id_su_diagnostico id_ticket_setor id_ticket_status id_usuario_abertura id_usuarios
    id_wfl_processo mensagens_nao_lida_cli mensagens_nao_lida_sup updated_user
  string:
    endereco latitude longitude menssagem protocolo status_sla titulo token
  date:
    data_reservada
  datetime:
    data_criacao data_hora_execucao data_hora_os_aberta data_hora_os_encaminhada
    data_hora_os_execucao data_ultima_alteracao ultima_atualizacao
  enum:
    id_ticket_origem interacao_pendente melhor_horario_agenda melhor_horario_reserva origem_cadastro
    origem_endereco origem_endereco_estrutura prioridade status su_status tipo
uf:
  number:
    api_id cod_ibge id id_pais
  string:
    cod_uf latitude longitude nome regiao sigla
usuarios:
  number:
    caixa_fn_receber desc_max_monetario desc_max_recebimento desc_max_renegociacao desc_max_venda
    email_verified funcionario id id_caixa id_grupo is_valid_tfa qtde_liberacoes sms_verified
    timeline_click_count vendedor_padrao workflow_click_count
  string:
    callcenter email filtrar_plano_venda_filial_contrato imagem nome recovery_email scheme
    secret_code secret_url senha telefone token_inmapservice token_push token_verified
    token_webservice
  datetime:
    alter_passwd_date token_looker_generated_at
  enum:
    acesso_webservice administrador_kanban crm_filtra_vendedor desc_parc_atraso
    enviar_monitoramento_host enviar_notificacao_backup filtra_colaborador_quadro_kanban
    filtra_departamento_ticket filtra_funcionario filtra_funcionario_ticket filtra_setor
    finalizar_os_outro_setor helpmode_enabled inmap_filtra_vendedor lancamentos_dia_atual language
    mode_density mostrar_os_sem_funcionario mostrar_ticket_sem_funcionario pagamentos_dia_atual
    permite_acesso_ixc_mobile permite_alterar_comunicacao_fn_apagar permite_inutilizar_patrimonio
    permite_ver_diferenca permitir_alterar_versao_chaves recebimentos_dia_atual secret_active status
    template tipo_acesso tipo_alcada user_callcenter versao_fiberdocs
vd_contratos:
  number:
    comissao fidelidade id id_carteira_cobranca id_cidade id_cond_pag_ativ id_filial id_modelo
    id_produto_ate_vencimento id_produto_ativ id_produto_contrato_vinc id_tipo_doc_ativ
    id_tipo_documento id_vendedor id_vendedor_ativ logins_simultaneos qtde_repeticoes_desconto
    tel_franquia_segundos tipo_doc_opc tipo_doc_opc2 tipo_doc_opc3 tipo_doc_opc4 valor_adicional
    valor_contrato valor_desconto
  string:
    descricao moeda nome tel_franquia_prefix
  datetime:
    ultima_atualizacao
  enum:
    Ativo base_geracao_por_tipo_doc limitar_n_logins mostrar_na_viabilidade tipo tipo_pessoa
    utilizar_desconto_ate_vencimento utilizar_desconto_no_produto_plano
    utilizar_desconto_por_repeticao
vd_contratos_produtos:
  number:
    atualizado_por desconto_percentual descricao_plano_valor_1 descricao_plano_valor_2 fixar_ip id
    id_contrato id_contrato_produto_plano id_plano id_produto id_tipo_documento id_unidade
    id_vd_contrato inserido_por limite_pacote logins_simultaneos qtde
    qtde_repeticoes_desconto_produto repetir_qtde valor_adicional_pacote valor_ate_vencimento
    valor_desconto_produto valor_unit
  string:
    descricao obs tv_pacotes_canais
  datetime:
    inserido_em ultima_atualizacao
  enum:
    desconto_proporcional repetir tipo tipo_desconto
vd_saida:
  number:
    aprova_desconto_user avalista_1 avalista_2 cbs_bc cbs_valor comissao_perc_recebimento
    difal_vFCPUFDest difal_vICMSUFDest difal_vICMSUFRemet filial_id ibs_cb ibs_estadual_valor
    ibs_municipal_valor icms_bc icms_bcst icms_valor icms_valorst id id_areceber
    id_assinatura_cliente id_carteira_cobranca id_cfop id_classificacao_tributaria id_cliente
    id_comissionado id_comodato id_condicao_pagamento id_contrato id_contrato_avulso
    id_filial_destino id_geracao_lote id_geracao_lote_assinaturas id_geracao_lote_financeiro_manual
    id_im_imovel id_lote_geracao_fatura id_lote_geracao_financeiro id_mot_cancelamento
    id_saida_agrupada id_tipo_documento id_transf_almox_top id_transportadora iss_bc iss_valor
    iss_valor_retido modalidade_frete numeracao_lote_ixc numero_nf operador pacrescimo pcomissao
    pdesconto pdesconto_finan tpemis_nfe v_funttel v_fust vacrescimo valor_bc_irrf valor_cofins
    valor_csll valor_desc valor_fcp valor_fcp_st valor_frete valor_ii valor_inss valor_ipi
    valor_irrf valor_isentas_icms valor_iva valor_outras_icms valor_outros valor_pis valor_produtos
    valor_retido_bc_prev valor_retido_cofins valor_retido_csll valor_retido_inss valor_retido_irrf
    valor_retido_pis valor_retido_prev valor_retido_retefuente valor_retido_reteica
    valor_retido_reteiva valor_seg valor_total vdesconto vdesconto_finan
  string:
    ano_mes_nota_subistituida caminho_pdf_nfse caminho_xml_dir chave_acesso_nfcom
    chave_acesso_nfcom_op cnpj_nota_substituida cod_clasf_sped_saida cod_classificacao_servico
    consumidor_final_cpf consumidor_final_razao documento id_lote_nfe ids_areceber
    ids_contratos_origem ids_faturas_origem indFinal indPres infAdFisco infCpl mes_referencia
    modelo_nf mot_cancelamento mot_carta_correcao natop_nf nf_gerada_ajuste nf_gerada_substituicao
    nfe_chave nfe_chave_ao_enviar nfe_referenciada nfe_status nfse_codigo_verificacao nfse_lote
    nfse_prot nfse_status numero_nota_substituida obs obsCont_xCampo obsCont_xTexto pdf_nf placa
    placa_rntc placa_uf placas serie serie_nf serie_nota_subistituida status_ecommerce status_fat_os
    tp_faturamento_nfcom uf_saida_pais valor_parcelas veic_placa veic_rntc veic_uf xloc_despacho
    xloc_exporta xml_nf
  date:
    data_cancelamento data_emissao data_emissao_pedido data_geracao_nf data_saida
    data_vencimento_areceber
  datetime:
    ultima_atualizacao
  enum:
    ambiente_nf aprova_desconto eh_fatura finalidade_nfe formulario gera_estoque impresso
    mod_nf_substituida modelo_nota_substituida motivo_substituicao nfe_referenciada_sigilo
    nota_retroativa origem previsao status status_ajuste_nf status_substituicao_nf tipo_tributacao
    tp_nota_credito tp_nota_debito tpimp_nfe
vendedor:
  number:
    comissao comissao_perc_recebimento comissao_v id id_cidade pipe_id_usuario
  string:
    bairro celular cnpj_cpf cor_no_mapa email endereco ie_rg nome telefone
  datetime:
    ultima_atualizacao
  enum:
    status
