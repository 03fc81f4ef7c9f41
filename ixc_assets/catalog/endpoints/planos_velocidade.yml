api_endpoint: radgrupos
description: "Speed profiles of logins."
pk_column: id
filter_prefix: radgrupos
in_database: unconfirmed
replication_key: ultima_atualizacao
strategy: full
# Types inferred from the names.
columns:
  bigint: [
    id, id_produto, id_pool, id_rad_dns, id_plano_reduzir, id_plano_turbinar, id_plano_franquia,
    id_plano_atraso]
  numeric: [valor_produto]
  timestamp: [ultima_atualizacao]
  text: [
    tipo, grupo, address_list, address_list_ipv6, cor_mapa, tipo_integracao_neutra, operador_neutro,
    plano_velocidade_neutro, pacote_integracao, service_type, qos_ativo, alteracao_velocidade,
    ativo_normal, horas_normal, upload, upload_busrt, upload_busrt_th, upload_busrt_time, download,
    download_busrt, download_busrt_th, download_busrt_time, prioridade, garantia_upload,
    garantia_download, red_ativo, horas_reduzido, red_upload, red_upload_busrt, red_upload_busrt_th,
    red_upload_busrt_time, red_download, red_download_busrt, red_download_busrt_th,
    red_download_busrt_time, red_prioridade, red_garantia_upload, red_garantia_download, tur_ativo,
    horas_turbinado, tur_upload, tur_upload_busrt, tur_upload_busrt_th, tur_upload_busrt_time,
    tur_download, tur_download_busrt, tur_download_busrt_th, tur_download_busrt_time,
    tur_prioridade, tur_garantia_upload, tur_garantia_download, franquia_mensal, tipo_franquia,
    reduzir_dias_atraso, sici_tecnologia, dici_download, dici_tipo_conexao_mapa, type_band_control,
    ingress_juniper_policy_l2, egress_juniper_policy_l2, juniper_static_policy,
    ingress_juniper_policy_ipv4, egress_juniper_policy_ipv4, ingress_juniper_policy_ipv6,
    egress_juniper_policy_ipv6, nome_perfil_router, perfil_juniper_ipv6, usa_perfil_huawei_dinamico,
    nome_perfil_router_huawei, cisco_police_in, cisco_police_out, ingress_cisco_policy_ipv6,
    egress_cisco_policy_ipv6, usa_perfil_nokia_dinamico, usa_perfil_nokia, usar_perfil_nokia_e,
    nome_perfil_router_nokia, olt_hw_download, olt_hw_upload, perfil_fiberhome]
table_columns:
  bigint: [id_radgrupo_planos, id_sub_projeto]
  numeric: [sici_faixa_veloc]
  text: [
    ativa_parametro_v6_juniper, cisco_ativo, cisco_dinamic_qos, cisco_static_qos, gera_param_accel,
    rate_limit, sici_dedicado, tempo_aviso, url_aviso, usa_active, usa_perfil_huawei]
credit: [IXC's Postman collection, antoniosaints/ixc-manager, atplus-digital/crm-frontend]
references:
  id_produto: produtos
  id_plano_reduzir: planos_velocidade
  id_plano_turbinar: planos_velocidade
  id_plano_franquia: planos_velocidade
enums:
  alteracao_velocidade: [C, P]
  dici_tipo_conexao_mapa: ["58", "24", F, L, A, LTE, LDD]
  prioridade: ["1", "2", "3", "4", "5", "6", "7", "8"]
  red_prioridade: ["1", "2", "3", "4", "5", "6", "7", "8"]
  tipo: [I, T, S]
  tipo_franquia: [M, U, P]
  tipo_integracao_neutra: [fibrasil, ixcsoft]
  tur_prioridade: ["1", "2", "3", "4", "5", "6", "7", "8"]
  type_band_control: [l2, l3]
yes_or_no: [
  ativa_parametro_v6_juniper, ativo_normal, cisco_ativo, cisco_dinamic_qos, cisco_static_qos,
  gera_param_accel, juniper_static_policy, qos_ativo, red_ativo, sici_dedicado, tur_ativo,
  usa_active, usa_perfil_huawei, usa_perfil_huawei_dinamico, usa_perfil_nokia,
  usa_perfil_nokia_dinamico, usar_perfil_nokia_e]
