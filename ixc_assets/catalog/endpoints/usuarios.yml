api_endpoint: usuarios
description: "Users of IXC."
pk_column: id
filter_prefix: usuarios
in_database: same
replication_key: null
strategy: full
secrets: [
  senha, token_webservice, token_push, token_inmapservice, token_verified, secret_code, secret_url,
  acesso_token]
harmless: [acesso_webservice, alter_passwd_date, secret_active, token_looker_generated_at]
# Model-labelled.
personal: [imagem, nome, email, recovery_email, telefone]
columns:
  bigint: [id, id_grupo, id_caixa, vendedor_padrao, funcionario, caixa_fn_receber]
  numeric: [desc_max_recebimento, desc_max_venda, desc_max_renegociacao]
  timestamp: [alter_passwd_date, token_looker_generated_at]
  text: [
    pagamentos_dia_atual, enviar_monitoramento_host, tipo_alcada, enviar_notificacao_backup,
    inmap_filtra_vendedor, imagem, filtra_departamento_ticket, filtra_funcionario_ticket,
    mostrar_ticket_sem_funcionario, filtrar_plano_venda_filial_contrato, nome, email, status, senha,
    template, recebimentos_dia_atual, lancamentos_dia_atual, filtra_setor, filtra_funcionario,
    acesso_webservice, crm_filtra_vendedor, mostrar_os_sem_funcionario, callcenter, user_callcenter,
    permite_inutilizar_patrimonio, permite_acesso_ixc_mobile, language, permite_ver_diferenca,
    administrador_kanban, token_webservice, token_push, token_inmapservice, token_verified,
    secret_code, secret_url, acesso_token, secret_active]
table_columns:
  numeric: [
    desc_max_monetario, email_verified, is_valid_tfa, qtde_liberacoes, sms_verified,
    timeline_click_count, workflow_click_count]
  text: [
    desc_parc_atraso, filtra_colaborador_quadro_kanban, finalizar_os_outro_setor, helpmode_enabled,
    mode_density, permite_alterar_comunicacao_fn_apagar, permitir_alterar_versao_chaves,
    recovery_email, scheme, telefone, tipo_acesso, versao_fiberdocs]
credit: [IXC's Postman collection, atplus-digital/crm-frontend]
references:
  vendedor_padrao: vendedores
  funcionario: funcionarios
enums:
  desc_parc_atraso: [N, S, P]
  language: ["Pt-Br", "En-Us", "Es-Es"]
  mode_density: [S, C, R]
  status: [A, I]
  template: [d, vg]
  tipo_acesso: [A, M, W]
  tipo_alcada: [ADM, SUP, OP]
  versao_fiberdocs: [O, N]
yes_or_no: [
  acesso_webservice, administrador_kanban, crm_filtra_vendedor, enviar_monitoramento_host,
  enviar_notificacao_backup, filtra_colaborador_quadro_kanban, filtra_departamento_ticket,
  filtra_funcionario, filtra_funcionario_ticket, filtra_setor, finalizar_os_outro_setor,
  helpmode_enabled, inmap_filtra_vendedor, lancamentos_dia_atual, mostrar_os_sem_funcionario,
  mostrar_ticket_sem_funcionario, pagamentos_dia_atual, permite_acesso_ixc_mobile,
  permite_alterar_comunicacao_fn_apagar, permite_inutilizar_patrimonio, permite_ver_diferenca,
  permitir_alterar_versao_chaves, recebimentos_dia_atual, secret_active, user_callcenter]
