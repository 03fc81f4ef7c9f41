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
personal: [imagem, nome, email]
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
credit: [IXC's Postman collection]
references:
  vendedor_padrao: vendedores
  funcionario: funcionarios
