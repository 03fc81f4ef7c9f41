api_endpoint: su_oss_chamado_mensagem
description: "Messages and events on service orders. Can hold millions of rows."
pk_column: id
filter_prefix: su_oss_chamado_mensagem
in_database: same
replication_key: null
strategy: append
large: true
indexed: [id_chamado]
# Model-labelled.
personal: [mensagem, latitude, longitude, historico]
columns:
  bigint: [
    id, id_chamado, id_operador, id_tecnico, id_evento, id_compromisso, id_equipe,
    id_proxima_tarefa, id_resposta, id_su_diagnostico, id_evento_status, id_diagnostico_especifico]
  timestamp: [data, data_inicio, data_final, gps_time]
  text: [
    mensagem, status, tipo_cobranca, finaliza_processo, latitude, longitude, historico,
    gera_comissao, origem_registro]
credit: [IXC's Postman collection, the joins of public IXC clients, atplus-digital/crm-frontend]
references:
  id_chamado: ordens_servico
  id_operador: usuarios
  id_tecnico: funcionarios
  id_su_diagnostico: diagnosticos
  id_evento: ordens_servico_eventos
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
enums:
  origem_registro: [RM, RA, SW, IP]
  tipo_cobranca: [FAT, AM, GAR, NENHUM]
yes_or_no: [finaliza_processo, gera_comissao]
