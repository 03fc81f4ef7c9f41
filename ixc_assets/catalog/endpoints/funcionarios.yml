api_endpoint: funcionarios
description: "Employees."
pk_column: id
filter_prefix: funcionarios
in_database: same
replication_key: ultima_atualizacao
strategy: full
branches: [filial_id]
harmless: [tipo_chave_pix]
# Model-labelled.
personal: [
  salario, data_nascimento, funcionario, obs, ctps_numero, ctps_serie, cpf_cnpj, pis_numero,
  ie_identidade, nacionalidade, cnh_numero, search, titulo_numero, titulo_zona, titulo_secao, cep,
  endereco, numero, bairro, complemento, referencia, nome_pai, nome_mae, estado_civil, nome_conjuge,
  cpf_conjuge, rg_conjuge, dep_um_nome, dep_um_rg, dep_um_cpf, dep_dois_nome, dep_dois_rg,
  dep_dois_cpf, dep_tres_nome, dep_tres_rg, dep_tres_cpf, cor_raca, possui_deficiencia, fone,
  fone_celular, fone_emergencia, falar_com, telefone_comercial, email, banco, agencia, agencia_dv,
  conta, numero_conta_dv, chave_pix, img_assinatura, tipo_deficiencia, ctps_data_emissao,
  cnh_vencimento, pis_data, rg_data_emissao, rg_orgao_emissor, assinatura_email, rastreador,
  estagio_escolaridade, grau_escolaridade, periodo_escolaridade, telegram_chat_id_funcionario,
  ultima_latitude, ultima_longitude]
columns:
  bigint: [
    id, filial_id, cidade, uf, pipe_id_usuario, ramal, dependentes_ir, num_dependentes,
    num_manequim, ctps_cidade_emissao, cod_integracao_folha, maximo_os_dia, usuario_id, id_funcao,
    id_departamento, id_conta, id_conta_decimo, id_email_smtp, id_conta_salario,
    id_chat_telegram_funcionario, id_setor_padrao, id_perfil_jornada_trabalho]
  numeric: [
    coeficiente, percen_max_desc_areceber, prj_custo_hora_base, prj_custo_hora_adicionais, salario]
  date: [
    data_nascimento, data_admissao, data_demissao, ctps_data_emissao, cnh_vencimento, pis_data,
    rg_data_emissao]
  timestamp: [last_location_update, gps_time, ultima_atualizacao]
  text: [
    funcionario, ativo, cor_mapa, obs, ctps_numero, ctps_serie, cpf_cnpj, pis_numero, ie_identidade,
    rg_orgao_emissor, nacionalidade, cnh_numero, search, titulo_numero, titulo_zona, titulo_secao,
    rastreador, cep, endereco, numero, bairro, complemento, referencia, nome_pai, nome_mae,
    estado_civil, nome_conjuge, cpf_conjuge, rg_conjuge, dep_um_nome, dep_um_rg, dep_um_cpf,
    dep_dois_nome, dep_dois_rg, dep_dois_cpf, dep_tres_nome, dep_tres_rg, dep_tres_cpf, cor_raca,
    camiseta, possui_deficiencia, fone, fone_celular, fone_emergencia, falar_com,
    telefone_comercial, email, assinatura_email, banco, agencia, agencia_dv, conta, numero_conta_dv,
    chave_pix, camara_centralizadora, envia_email_os, envia_sms_os, integracao_calendario,
    img_assinatura, tipo_chave_pix, tipo_deficiencia]
table_columns:
  bigint: [
    id_centro_custo_categoria_filtro, id_centro_custo_criterio_rateio,
    id_centro_custo_rel_centro_custo_categoria, id_veiculo_padrao]
  text: [
    cnh_seleciona, cpf_seleciona, ctps_seleciona, envia_telegram_os, estagio_escolaridade,
    exibir_colaborador_inmap, ferias_colaborador, grau_escolaridade, mostrar_no_quadro_kanban,
    obrigar_marcar_quilometragem, periodo_escolaridade, pis_seleciona, rastreador_tipo,
    regra_centro_rateio, rg_seleciona, telegram_chat_id_funcionario,
    tipo_documento_identificacao_col, tipo_recebimento, titulo_eleitoral_seleciona, ultima_latitude,
    ultima_longitude, vinculo_config_roteirizacao]
credit: [antoniosaints/ixc-manager, atplus-digital/crm-frontend]
references:
  filial_id: filiais
  cidade: cidades
  uf: estados
enums:
  camiseta: [P, PP, M, G, GG, O]
  cor_raca: [A, B, I, P, N, O]
  estado_civil: [S, C, UE, D, V, SE]
  estagio_escolaridade: [C, CR, I]
  grau_escolaridade: [EF, EM, ES, PG, M, D]
  periodo_escolaridade: [M, V, N]
  rastreador_tipo: [S, N]
  regra_centro_rateio: [CE, CR]
  tipo_chave_pix: [cpf_cnpj, celular, email, aleatoria, codigo_copia_cola]
  tipo_deficiencia: [F, A, V, M, MR]
  tipo_documento_identificacao_col: [
    "11", "12", "13", "21", "22", "31", "41", "42", "47", "50", "91", CI, RUC, NUIT]
  tipo_recebimento: [C, B, D]
yes_or_no: [
  ativo, cnh_seleciona, cpf_seleciona, ctps_seleciona, envia_email_os, envia_sms_os,
  envia_telegram_os, exibir_colaborador_inmap, ferias_colaborador, integracao_calendario,
  mostrar_no_quadro_kanban, obrigar_marcar_quilometragem, pis_seleciona, possui_deficiencia,
  rg_seleciona, titulo_eleitoral_seleciona, vinculo_config_roteirizacao]
