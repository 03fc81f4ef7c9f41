api_endpoint: radpop_radio_cliente_fibra
description: "Customers' fibre terminals (ONUs)."
pk_column: id
filter_prefix: radpop_radio_cliente_fibra
in_database: same
replication_key: ultima_atualizacao
strategy: full
indexed: [id_login]
secrets: [senha_onu_cliente, senha_pppoe_hub, comandos, script_onu_cliente, valores_antigos]
harmless: [tipo_autenticacao, senorid]
# Model-labelled.
personal: [
  apartamento, login_onu_cliente, latitude, longitude, bloco, cep, endereco, numero, bairro,
  referencia, complemento, nome, mac, usuario_pppoe_hub, serial_number, ip_gerencia]
columns:
  bigint: [
    id, vlan, slotno, ponno, onu_numero, perfil_onu_cliente, porta_ftth, apartamento, cidade,
    porta_web_onu_cliente, rack, frame, id_radpop_radio_porta, id_projeto, id_contrato,
    id_condominio, id_ramal, id_activity, id_transmissor, id_caixa_ftth, id_login, id_perfil,
    id_hardware, id_chamado_radpop]
  numeric: [sinal_rx, sinal_tx, temperatura, voltagem]
  timestamp: [data_sinal, ultima_atualizacao]
  text: [
    id_onu_unms, serial_number, status_potencia, status_autorizado, onu_rede_neutra, gemport,
    ip_gerencia, login_onu_cliente, senha_onu_cliente, porta_telnet_onu_cliente, script_onu_cliente,
    senorid, latitude, longitude, endereco_padrao_cliente, bloco, cep, endereco, numero, bairro,
    referencia, complemento, distancia_onu, vlan_dhcp, vlan_tr69, vlan_iptv, vlan_voip, vlan_pppoe,
    vlan_outros, radpop_estrutura, tipo_operacao, nome, service_port, onu_tipo, ponid, mac,
    comandos, tipo_autenticacao, versao, causa_ultima_queda, senha_pppoe_hub, valores_antigos,
    usuario_pppoe_hub]
table_columns:
  text: [onu_compartilhada, posicao_inconsistente]
credit: [the joins of public IXC clients, atplus-digital/crm-frontend]
references:
  id_login: logins
  cidade: cidades
  id_caixa_ftth: caixas_ftth
  id_contrato: contratos
enums:
  status_autorizado: [NA, A]
  status_potencia: [regular, irregular, indefinido]
  tipo_operacao: [B, R]
yes_or_no: [
  endereco_padrao_cliente, onu_compartilhada, onu_rede_neutra, posicao_inconsistente,
  radpop_estrutura]
