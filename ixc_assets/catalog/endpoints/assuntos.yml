api_endpoint: su_oss_assunto
description: "Subjects of service orders and tickets."
pk_column: id
filter_prefix: su_oss_assunto
in_database: same
replication_key: ultima_atualizacao
strategy: full
columns:
  bigint: [
    id, layout_impressao, numero_de_vias, su_oss_modelo_impressao, modelo_email,
    quantidade_fotos_finalizacao_os, setor_su_oss_chamado, service_mobile_max_parc_adic_serv,
    quantidade_equipamentos, quantidade_produtos, id_resposta_padrao,
    id_resposta_padrao_finalizacao, id_vendedor_faturamento, id_processo, id_tipo_doc_comodato,
    id_tipo_doc_pedido, id_cond_pag_produto, id_tipo_doc_servico, id_cond_pag_servico,
    id_tipo_doc_patrimonio_venda, id_cond_pag_patrimonio_venda, id_oss_kit, id_checklist,
    id_sms_deslocamento, id_msg_omnichannel_deslocamento]
  numeric: [
    valor_comissao, meta_horas_abertura, meta_horas_agendamento, metas_horas_abertura_ticket,
    horario_tempo_assunto]
  timestamp: [ultima_atualizacao]
  text: [
    assunto, ativo, wiz_autorizar_ONU, finalidade, mostra_hotsite, tipo, endereco_padrao,
    integracao_assinatura_digital, cor_marcador, msg_regiao_manutencao,
    obrigar_processo_atendimento, login_obrigatorio, imprimir_prod_serv,
    permite_abrir_cliente_atraso, descricao, mostrar_no_service, exige_fotos_finalizacao_os,
    exige_comodato_finalizar_os, exige_produto_finalizar_os, diagnostico_obrigatorio_finalizacao_os,
    localizacao_obrigatoria_cliente_finalizacao_os, contrato_obrigatorio,
    localizacao_obrigatoria_login_finalizacao_os, tipo_cobranca, fat_somente_finalizada,
    tipo_comissao, equipe_obrigatoria_finalizacao_os, formato_endereco, card_data_reservada,
    validar_choque_horarios_agendamento_os, sla_apenas_dias_uteis, considerar_sla, wiz_comodato,
    wiz_produtos, wiz_mensalidade, wiz_localizacao, wiz_arquivos, wiz_resumo_os, wiz_servico,
    wiz_assinatura_obrig, wiz_service_mobile_adicionais, wiz_service_mobile_onu,
    wiz_service_mobile_config_dispositivo, wiz_service_mobile_loc, wiz_service_mobile_anexos,
    wiz_service_mobile_checklist, wiz_service_mobile_enviar_sms_deslocamento]
table_columns:
  bigint: [id_feedback, id_questionario, id_questionario_analise_risco]
  text: [
    conceder_desconto_login_regiao_manutencao, conta_limite_os_viab, habilita_assinatura_cliente,
    habilitar_mini_projeto, imprimir_produto, imprimir_servico,
    mesclar_mini_projetos_ao_finalizar_os, mostrar_checklist_analise_risco,
    obrigar_preenchimento_canal_atendimento, obrigatorio_status_complementar, prioridade_padrao,
    wiz_assinatura, wiz_dados_tecnicos, wiz_service_mobile_prod_imobilizados,
    wiz_service_mobile_prod_outros]
credit: [atplus-digital/crm-frontend]
references:
  id_vendedor_faturamento: vendedores
enums:
  considerar_sla: [AB, AG]
  endereco_padrao: [C, L, CC, M, E]
  finalidade: [OS, AT, AM]
  mostrar_checklist_analise_risco: [i, F, N]
  obrigatorio_status_complementar: [S, N]
  permite_abrir_cliente_atraso: [S, N, P]
  prioridade_padrao: [B, N, A, C]
  sla_apenas_dias_uteis: [S, N, P]
  tipo: [C, E, A]
  tipo_cobranca: [FAT, AM, GAR, NENHUM]
  tipo_comissao: [F, H]
  wiz_arquivos: [M, E, O]
  wiz_assinatura: [M, E, O]
  wiz_autorizar_onu: [M, E]
  wiz_comodato: [M, E, O]
  wiz_dados_tecnicos: [M, E]
  wiz_localizacao: [M, E, O]
  wiz_mensalidade: [M, E, O]
  wiz_produtos: [M, E, O]
  wiz_resumo_os: [M, E]
  wiz_service_mobile_adicionais: [M, E]
  wiz_service_mobile_anexos: [M, E]
  wiz_service_mobile_checklist: [M, E]
  wiz_service_mobile_config_dispositivo: [M, E]
  wiz_service_mobile_enviar_sms_deslocamento: [S, N, O]
  wiz_service_mobile_loc: [M, E]
  wiz_service_mobile_onu: [M, E]
  wiz_service_mobile_prod_imobilizados: [M, E]
  wiz_service_mobile_prod_outros: [M, E]
  wiz_servico: [M, E]
yes_or_no: [
  ativo, card_data_reservada, conceder_desconto_login_regiao_manutencao, conta_limite_os_viab,
  contrato_obrigatorio, diagnostico_obrigatorio_finalizacao_os, equipe_obrigatoria_finalizacao_os,
  exige_comodato_finalizar_os, exige_fotos_finalizacao_os, exige_produto_finalizar_os,
  fat_somente_finalizada, habilita_assinatura_cliente, habilitar_mini_projeto, imprimir_prod_serv,
  imprimir_produto, imprimir_servico, integracao_assinatura_digital,
  localizacao_obrigatoria_cliente_finalizacao_os, localizacao_obrigatoria_login_finalizacao_os,
  login_obrigatorio, mesclar_mini_projetos_ao_finalizar_os, mostra_hotsite, mostrar_no_service,
  obrigar_preenchimento_canal_atendimento, obrigar_processo_atendimento,
  validar_choque_horarios_agendamento_os, wiz_assinatura_obrig]
