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
  cnh_vencimento, pis_data, rg_data_emissao, rg_orgao_emissor, assinatura_email]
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
credit: [antoniosaints/ixc-manager]
references:
  filial_id: filiais
  cidade: cidades
