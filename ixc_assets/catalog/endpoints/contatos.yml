api_endpoint: contato
description: "Contacts and leads."
pk_column: id
filter_prefix: contato
in_database: same
replication_key: ultima_atualizacao
strategy: full
branches: [id_filial]
indexed: [id_cliente]
secrets: [senha]
# Model-labelled.
personal: [
  data_nascimento, nome, cnpj_cpf, razao, fone_residencial, fone_comercial, fone_celular,
  fone_whatsapp, email, skype, facebook, cep, endereco, numero, bairro, complemento, referencia,
  latitude, longitude, obs, alerta, website, apartamento, bloco, instagram]
columns:
  bigint: [
    id, pipe_id_pessoa, cidade, uf, caixa_mais_proxima, operador_neutro, indicado_por, ordem_kanban,
    conversao_duplicada_marketing, quantidade_pessoas_lead, quantidade_smart_lead,
    quantidade_celular_lead, quantidade_computador_lead, quantidade_console_lead, id_cliente,
    id_filial, id_contato_tipo, id_candidato_tipo, id_campanha, id_concorrente, id_responsavel,
    id_vd_contrato, id_tipo_elemento, id_fornecedor, id_caixa_ftth, id_prospeccao, id_estagio]
  date: [data, data_nascimento, data_ult_verificacao_viab]
  timestamp: [data_cadastro, ultima_atualizacao]
  text: [
    nome, principal, tipo_pessoa, cnpj_cpf, razao, velocidade_calculada, lead, ativo,
    distancia_caixa_mais_proxima, fone_residencial, fone_comercial, fone_celular, fone_whatsapp,
    email, skype, facebook, website, cep, endereco, numero, bairro, complemento, referencia,
    moradia, tipo_localidade, latitude, longitude, external_id, external_system, cadastro_site,
    status_viabilidade, tipo_rede, velocidade_calculada_lead, frequencia_smart_lead,
    frequencia_celular_lead, frequencia_computador_lead, frequencia_console_lead, obs, alerta,
    identificador, origem_medium, origem_campaing, origem_source, identificador_ultima_conversao,
    senha]
table_columns:
  bigint: [
    id_condominio, id_estagio_anterior, id_perfil, id_segmento, id_tipo_relacionamento_contato]
  text: [
    apartamento, bloco, email_atendimento, frequencia_pessoas_lead, ids_contratos_vinculados,
    instagram, lid, permissoes, tipo_documento_identificacao_col, vincular_contrato]
credit: [IXC's Postman collection, atplus-digital/crm-frontend]
references:
  id_cliente: clientes
  id_filial: filiais
  id_responsavel: funcionarios
  indicado_por: clientes
  id_vd_contrato: planos
  id_fornecedor: fornecedores
  id_caixa_ftth: caixas_ftth
  cidade: cidades
  uf: estados
codes:
  tipo_localidade: {R: rural, U: urban}
  moradia: {P: owned home, A: rented home}
  tipo_pessoa: {F: individual, J: company, E: foreigner}
  tipo_rede: {P: own network, N: neutral network, A: both}
enums:
  status_viabilidade: [S, N]
  tipo_documento_identificacao_col: [
    "11", "12", "13", "21", "22", "31", "41", "42", "47", "50", "91", CI, RUC, NUIT]
yes_or_no: [ativo, cadastro_site, email_atendimento, lead, lid, principal, vincular_contrato]
