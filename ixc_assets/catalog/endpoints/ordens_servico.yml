api_endpoint: su_oss_chamado
description: "Service orders. The contract is id_contrato_kit; status F is closed."
pk_column: id
filter_prefix: su_oss_chamado
in_database: same
replication_key: ultima_atualizacao
strategy: delta
recheck: ["status != F"]
large: true
branches: [id_filial, setor]
indexed: [id_cliente, id_contrato_kit]
# Model-labelled.
personal: [
  latitude, longitude, mensagem, bairro, endereco, complemento, referencia, bloco, apartamento,
  mensagem_resposta, justificativa_sla_atrasado, motivo_reabertura, preview]
columns:
  bigint: [
    id, id_cliente, id_login, id_assunto, id_tecnico, id_filial, setor, id_usuario_reabertura,
    id_ticket, id_cobranca, id_oss_chamado, id_wfl_param_os, id_wfl_tarefa, id_contrato_kit, idx,
    id_resposta, id_receber, id_circuito, id_su_diagnostico, id_cidade, id_estrutura, liberado,
    id_condominio, status_pesquisa_satisfacao, id_kit_produto, id_kit_produto_wiz]
  numeric: [valor_total, valor_outras_despesas, valor_total_comissao, valor_unit_comissao]
  date: [data_reservada]
  timestamp: [
    data_abertura, data_agenda, data_fechamento, data_inicio, data_reabertura, data_final,
    data_hora_analise, data_hora_encaminhado, data_hora_assumido, data_hora_execucao,
    data_agenda_final, data_prazo_limite, data_reagendar, data_prev_final, ultima_atualizacao]
  text: [
    id_atendente, motivo_reabertura, mostrar_os_sem_funcionario, origem_finalizacao,
    notificacao_push_agrupada, origem_os_aberta, habilita_assinatura_cliente, status_assinatura,
    tipo, protocolo, origem_endereco, origem_endereco_estrutura, latitude, longitude, prioridade,
    melhor_horario_agenda, mensagem, status, gera_comissao, impresso, preview, origem_cadastro,
    status_sla, bairro, endereco, complemento, referencia, bloco, apartamento, mensagem_resposta,
    justificativa_sla_atrasado]
credit: [IXC's Postman collection, the joins of public IXC clients, atplus-digital/crm-frontend]
references:
  id_ticket: atendimentos
  id_cliente: clientes
  id_filial: filiais
  id_login: logins
  id_contrato_kit: contratos
  setor: setores
  id_tecnico: funcionarios
  id_cidade: cidades
  id_assunto: assuntos
  id_su_diagnostico: diagnosticos
  id_oss_chamado: ordens_servico
  id_receber: titulos
  id_usuario_reabertura: usuarios
codes:
  status:
    A: open
    AN: under analysis
    EN: forwarded
    AS: taken by a technician
    AG: scheduled
    DS: technician travelling
    EX: in execution
    F: finished
    RAG: to be rescheduled
  tipo: {C: for a customer, E: for own infrastructure}
  prioridade: {B: low, N: normal, A: high, C: critical}
  origem_endereco: {C: customer record, L: login, CC: contract, M: typed by hand}
  melhor_horario_agenda: {M: morning, T: afternoon, N: evening, Q: any time}
portuguese_labels:
  status:
    A: Aberta
    AN: Análise
    EN: Encaminhada
    AS: Assumida
    AG: Agendada
    DS: Deslocamento
    EX: Execução
    F: Finalizada
  tipo: {C: Cliente, E: Estrutura própria}
  prioridade: {B: Baixa, A: Alta, C: Crítica}
  origem_endereco: {C: Cliente, CC: Contrato, M: Manual}
  melhor_horario_agenda: {M: Manhã, T: Tarde, N: Noite, Q: Qualquer}
enums:
  origem_cadastro: [P, SV, M, CRM, CC]
  origem_endereco_estrutura: [E, M]
  origem_finalizacao: [SM, IPM, IPW, API]
  origem_os_aberta: [M, P, CRM, CC]
  status_assinatura: [A, F]
yes_or_no: [
  gera_comissao, habilita_assinatura_cliente, impresso, mostrar_os_sem_funcionario,
  notificacao_push_agrupada]
