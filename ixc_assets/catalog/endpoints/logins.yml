api_endpoint: radusuarios
description: "Network logins (PPPoE and others). Every reconnection changes the row."
pk_column: id
filter_prefix: radusuarios
in_database: same
replication_key: ultima_atualizacao
strategy: delta
branches: [id_filial]
indexed: [id_cliente, id_contrato]
secrets: [
  senha, senha_router1, senha_router2, senha_rede_sem_fio, senha_rede_sem_fio_5ghz, senha_wpa2aes,
  autenticacao_wpa, lte_auth_key, lte_auth_opc]
harmless: [
  senha_md5, cliente_tem_a_senha, autenticacao, autenticacao_por_mac, autenticacao_mac,
  autenticacao_wps]
# Model-labelled.
personal: [
  apartamento, ip_aux, ssid_router_wifi_5ghz, usuario_wpa2aes, login, obs, ip, pd_ipv6, mac,
  endereco, numero, complemento, bairro, latitude, longitude, onu_mac, cep, referencia,
  ssid_router_wifi, bloco, usuario_router1, framed_pd_ipv6, agent_circuit_id, rota, ip_aviso,
  vlan_ip_rede]
columns:
  bigint: [
    id, id_cliente, id_grupo, login_simultaneo, id_contrato, id_concentrador, interface,
    id_transmissor, id_caixa_ftth, ftth_porta, id_porta_transmissor, tempo_conectado, id_hardware,
    metragem_interna, metragem_externa, splitter, interface_transmissao, porta_router2,
    franquia_maximo, cidade, id_condominio, apartamento, vlan, id_df_projeto, perfil_autorizar_onu,
    download_atual, upload_atual, pool_radius, id_rad_dns, count_desconexao, tempo_conexao,
    id_filial, porta_aux, id_radgrupos_pools, id_integracao, mtu, id_reserva_rede_neutra, id_predio]
  numeric: [franquia_consumo, franquia_consumo_up]
  timestamp: [ultima_conexao_inicial, ultima_conexao_final, ultima_atualizacao]
  text: [
    cache, rota, framed_relaciona_ipv6_ao_login, lte_apns, autenticacao_por_mac,
    relacionar_concentrador_ao_login, agent_circuit_id, modelo_tranmissor, auto_preencher_ipv6,
    fixar_ipv6, relacionar_ipv6_ao_login, ip_aux, service_tag_vlan, acct_session_id,
    senha_rede_sem_fio_5ghz, ssid_router_wifi_5ghz, onu_compartilhada, tipo_acesso, usuario_wpa2aes,
    senha_wpa2aes, pacote_lte, ativo, online, tipo_conexao_mapa, login, obs, senha,
    auto_preencher_ip, ip, auto_preencher_mac, pd_ipv6, mac, endereco, numero, complemento,
    relacionar_ip_ao_login, bairro, relacionar_mac_ao_login, conexao, latitude, longitude,
    concentrador, tipo_conexao, autenticacao, senha_md5, fixar_ip, ip_aviso, porta_http,
    senha_router1, senha_router2, senha_rede_sem_fio, cliente_tem_a_senha, franquia_atingida,
    autenticacao_wps, autenticacao_mac, motivo_desconexao, autenticacao_wpa, tipo_vinculo_plano,
    onu_mac, vlan_ip_rede, tipo_equipamento, tronco, sinal_ultimo_atendimento,
    endereco_padrao_cliente, cep, referencia, ssid_router_wifi, bloco, usuario_router1, gw_vlan,
    ponta, framed_fixar_ipv6, framed_autopreencher_ipv6, framed_relacionar_ipv6_ao_login,
    framed_pd_ipv6, lte_id, lte_auth_key, lte_auth_opc]
credit: [
  IXC's Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients,
  atplus-digital/crm-frontend]
references:
  id_cliente: clientes
  id_contrato: contratos
  id_caixa_ftth: caixas_ftth
  cidade: cidades
  id_filial: filiais
codes:
  online: {S: online, N: offline, SS: no status}
  autenticacao:
    L: PPPoE
    H: hotspot
    M: IP tied to MAC
    V: VLAN
    D: IPoE
    I: integration
    E: external
  tipo_conexao_mapa:
    "58": 5.8 GHz radio
    "24": 2.4 GHz radio
    F: fibre
    L: cable
    A: ADSL
    LTE: LTE
    LDD: dedicated link
  tipo_vinculo_plano: {D: default, C: contract, P: prepaid, G: free}
  tipo_equipamento: {C: on loan, P: owned}
portuguese_labels:
  online: {S: Sim, N: Não, SS: Sem status}
  autenticacao: {M: IP x MAC, I: Integração, E: Externa}
  tipo_conexao_mapa: {F: Fibra, L: Cabo, LDD: Link dedicado}
  tipo_vinculo_plano: {D: Padrão, C: Contrato, P: Pré-pago, G: Grátis}
  tipo_equipamento: {C: Comodato, P: Próprio}
enums:
  autenticacao_por_mac: [P, N, S, MK, UN, WP]
  auto_preencher_ip: [H, S, N]
  auto_preencher_ipv6: [H, S, N]
  auto_preencher_mac: [H, S, N]
  endereco_padrao_cliente: [S, N, C]
  fixar_ip: [H, S, N]
  fixar_ipv6: [H, S, N]
  framed_autopreencher_ipv6: [H, S, N]
  framed_fixar_ipv6: [H, S, N]
  framed_relaciona_ipv6_ao_login: [H, S, N]
  framed_relacionar_ipv6_ao_login: [H, S, N]
  ponta: [A, B, C]
  relacionar_concentrador_ao_login: [S, N, H]
  relacionar_ip_ao_login: [H, S, N]
  relacionar_ipv6_ao_login: [H, S, N]
  relacionar_mac_ao_login: [H, S, N]
  tipo_acesso: [https, http]
yes_or_no: [
  ativo, autenticacao_mac, autenticacao_wps, cache, cliente_tem_a_senha, franquia_atingida,
  onu_compartilhada, senha_md5, service_tag_vlan]
