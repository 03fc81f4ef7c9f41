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
