api_endpoint: su_ticket
description: "Support tickets."
pk_column: id
filter_prefix: su_ticket
in_database: same
replication_key: ultima_atualizacao
strategy: delta
recheck: ["su_status != S", "su_status != C"]
large: true
branches: [id_filial, id_ticket_setor]
indexed: [id_cliente, id_contrato]
secrets: [token]
# Model-labelled.
personal: [
  menssagem, endereco, latitude, longitude, cliente_fone, cliente_telefone_comercial,
  cliente_telefone_celular, cliente_whatsapp, cliente_email, cliente_contato, cliente_skype,
  cliente_facebook, latitude_cli, longitude_cli, latitude_login, longitude_login, cliente_ramal,
  cliente_website, titulo]
columns:
  bigint: [
    id, id_ticket_status, id_usuarios, id_ticket_setor, id_cliente, mensagens_nao_lida_cli,
    mensagens_nao_lida_sup, id_wfl_processo, id_assunto, id_resposta, id_login, id_contrato,
    id_circuito, id_su_diagnostico, id_filial, id_responsavel_tecnico, id_evento_status_processo,
    id_canal_atendimento, id_estrutura, id_usuario_abertura, updated_user]
  date: [data_reservada]
  timestamp: [
    data_criacao, data_ultima_alteracao, data_hora_os_aberta, data_hora_os_execucao,
    data_hora_execucao, data_hora_os_encaminhada, ultima_atualizacao]
  text: [
    id_ticket_origem, titulo, menssagem, status, su_status, protocolo, prioridade, tipo,
    origem_endereco, origem_endereco_estrutura, endereco, latitude, longitude,
    melhor_horario_reserva, interacao_pendente, token, finalizar_atendimento, status_sla,
    origem_cadastro, cliente_fone, cliente_telefone_comercial, cliente_id_operadora_celular,
    cliente_telefone_celular, cliente_whatsapp, cliente_ramal, cliente_email, cliente_contato,
    cliente_website, cliente_skype, cliente_facebook, latitude_cli, longitude_cli, latitude_login,
    longitude_login]
table_columns:
  text: [melhor_horario_agenda]
credit: [IXC's Postman collection, atplus-digital/crm-frontend]
references:
  id_cliente: clientes
  id_login: logins
  id_contrato: contratos
  id_filial: filiais
  id_assunto: assuntos
  id_responsavel_tecnico: funcionarios
  id_su_diagnostico: diagnosticos
  id_usuario_abertura: usuarios
  id_usuarios: usuarios
codes:
  su_status: {N: new, P: pending, EP: in progress, S: solved, C: cancelled}
  tipo: {C: for a customer, E: for own infrastructure}
  prioridade: {B: low, A: high, C: critical}
  id_ticket_origem: {I: opened internally, H: customer portal}
  interacao_pendente: {E: external, I: internal, A: both, N: none}
  origem_endereco: {C: customer record, L: login, CC: contract, M: typed by hand}
  melhor_horario_agenda: {M: morning, T: afternoon, N: evening, Q: any time}
portuguese_labels:
  su_status: {N: Novo, P: Pendente, EP: Em progresso, S: Solucionado, C: Cancelado}
  tipo: {C: Cliente, E: Estrutura própria}
  prioridade: {B: Baixa, A: Alta, C: Crítica}
  id_ticket_origem: {I: Interna, H: Hotsite}
  interacao_pendente: {E: Externa, I: Interna, A: Ambos, N: Nenhuma}
  origem_endereco: {C: Cliente, CC: Contrato, M: Manual}
enums:
  id_ticket_origem: [A]
  melhor_horario_reserva: [M, T, N, Q]
  origem_cadastro: [P, SV]
  origem_endereco_estrutura: [E, M]
  prioridade: [M]
  status: [T, C, F, EX, OSAB, OSAG, OSEX]
