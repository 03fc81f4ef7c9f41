api_endpoint: su_mensagens
description: "Messages on support tickets."
pk_column: id
filter_prefix: su_mensagens
in_database: same
replication_key: ultima_atualizacao
strategy: delta
large: true
indexed: [id_ticket]
# Model-labelled.
personal: [mensagem, latitude, longitude, observacao, titulo]
columns:
  bigint: [
    id, id_ticket, operador, id_resposta, id_su_diagnostico, existe_pendencia_externa,
    id_evento_status]
  timestamp: [data, data_inicio, data_final, ultima_atualizacao]
  text: [
    mensagem, titulo, status, su_status, latitude, longitude, visibilidade_mensagens, observacao]
credit: [IXC's Postman collection, antoniosaints/ixc-manager, atplus-digital/crm-frontend]
references:
  id_ticket: atendimentos
  id_su_diagnostico: diagnosticos
codes:
  su_status: {N: new, P: pending, EP: in progress, S: solved, C: cancelled}
portuguese_labels:
  su_status: {N: Novo, P: Pendente, EP: Em progresso, S: Solucionado, C: Cancelado}
enums:
  status: [T, C, F, EX, OSAB, OSAG, OSEX]
  visibilidade_mensagens: [PU, PR, P]
