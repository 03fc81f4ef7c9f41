api_endpoint: crm_negociacoes
description: "Sales opportunities."
pk_column: id
filter_prefix: crm_negociacoes
in_database: unconfirmed
strategy: full
branches: [id_filial]
indexed: [id_cliente]
secrets: [senha, hotsite_senha]
# Model-labelled.
personal: [
  descricao, obs, alerta, apartamento_negociacao, bairro_negociacao, bloco_negociacao,
  cep_negociacao, cif_negociacao, complemento_negociacao, endereco_negociacao, hotsite_email,
  latitude_negociacao, longitude_negociacao, login, mensagem_falha, menssagem, numero_negociacao,
  referencia_negociacao]
# The columns of IXC's form. Types inferred from the names.
columns:
  bigint: [
    id, id_cliente, id_plano_negocio, id_contato, id_canal_origem, id_campanha, id_funil,
    id_estagio, id_responsavel, id_filial, id_plano, id_contrato]
  numeric: [valor_mensal, valor_fixo]
  timestamp: [previsao_fechamento, data_perdemos, data_vencemos]
  text: [descricao, status, substatus, obs]
table_columns:
  bigint: [
    cidade_negociacao, id_assunto, id_assunto_falha, id_caixa_ftth, id_concorrente,
    id_condicoes_pagamento, id_condominio_negociacao, id_contrato_prospect, id_estagio_anterior,
    id_grupo, id_integracao, id_login, id_modelo_contrato, id_oss_chamado, id_perfil,
    id_responsavel_atendimento, id_responsavel_atendimento_falha, id_segmento, id_tipo_agendamento,
    id_tipo_cobranca, id_vendedor_ativ, id_wfl_processo, id_wfl_processo_falha, pipe_id,
    uf_negociacao]
  numeric: [
    criado_por, fidelidade, hotsite_acesso, operador_neutro, ordem_kanban,
    porcentagem_ativacao_empresa, porcentagem_ativacao_parceiro, porta_ftth, tipo_cliente,
    valor_ativacao_empresa, valor_ativacao_parceiro]
  timestamp: [ultima_atualizacao]
  text: [
    acesso_automatico_central, alerta, apartamento_negociacao, assinatura_digital, autenticacao,
    auto_viabilidade, bairro_negociacao, bloco_negociacao, cep_negociacao, cif_negociacao,
    complemento_negociacao, considera_endereco_cliente, data_fechamento, data_inicio,
    data_pausado_ate, data_pausado_em, data_reservada, endereco_negociacao, hora_inicio,
    hotsite_email, hotsite_senha, inserir_acesso, inserir_atendimento, inserir_contrato,
    inserir_tarefa, latitude_negociacao, login, longitude_negociacao, melhor_horario_reserva,
    mensagem_falha, menssagem, moradia_negociacao, numero_negociacao, origem, pacote_integracao,
    prioridade, prioridade_falha, referencia_negociacao, senha, service_type, tipo_conexao_mapa,
    tipo_localidade_negociacao]
credit: [IXC's Postman collection, atplus-digital/crm-frontend]
references:
  cidade_negociacao: cidades
  id_assunto: assuntos
  id_assunto_falha: assuntos
  id_caixa_ftth: caixas_ftth
  id_cliente: clientes
  id_contato: contatos
  id_contrato: contratos
  id_filial: filiais
  id_login: logins
  id_oss_chamado: ordens_servico
  id_vendedor_ativ: vendedores
  uf_negociacao: estados
codes:
  autenticacao:
    L: PPPoE
    H: hotspot
    M: IP tied to MAC
    V: VLAN
    D: IPoE
    I: integration
    E: external
  tipo_conexao_mapa: {"58": 5.8 GHz radio, "24": 2.4 GHz radio, F: fibre, L: cable, A: ADSL}
  prioridade: {B: low, A: high, C: critical}
enums:
  acesso_automatico_central: [P, N, S]
  assinatura_digital: [S, N, P]
  melhor_horario_reserva: [M, T, N, Q]
  moradia_negociacao: [P, A]
  origem: [outros, kanban]
  prioridade: [M]
  prioridade_falha: [B, M, A, C]
  status: [N, D, V]
  tipo_localidade_negociacao: [R, U]
yes_or_no: [
  alerta, auto_viabilidade, considera_endereco_cliente, inserir_acesso, inserir_atendimento,
  inserir_contrato, inserir_tarefa]
