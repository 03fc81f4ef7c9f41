api_endpoint: cliente
description: "Customers and prospects."
pk_column: id
filter_prefix: cliente
in_database: same
replication_key: ultima_atualizacao
strategy: delta
branches: [filial_id]
secrets: [
  senha, senha_root_sistema, hash_redefinir_senha, yapay_token_account, tv_code, tv_access_token,
  tv_refresh_token, foto_cartao]
harmless: [
  senha_hotsite_md5, alterar_senha_primeiro_acesso, acesso_automatico_central,
  primeiro_acesso_central, antigo_acesso_central, hotsite_acesso, permite_armazenar_cartoes,
  tv_token_expires_in, data_hash_redefinir_senha]
# Model-labelled.
personal: [
  emp_remuneracao, data_nascimento, data_nascimento_conjuge, nascimento_pai, nascimento_mae,
  ip_sistema, emp_contato, numero_antigo, numero_cob_antigo, nome_social, cadunico, razao, fantasia,
  cnpj_cpf, ie_identidade, endereco, bairro, fone, numero, cep, contato, latitude, longitude, obs,
  hotsite_email, email, telefone_comercial, referencia, telefone_celular, complemento, bloco,
  apartamento, skype, whatsapp, estado_civil, nacionalidade, deb_agencia, deb_conta, alerta,
  endereco_cob, numero_cob, bairro_cob, cep_cob, referencia_cob, complemento_cob, profissao, Sexo,
  nome_pai, nome_mae, nome_conjuge, fone_conjuge, cpf_conjuge, rg_conjuge, nome_contador,
  telefone_contador, ref_com_fone1, ref_com_fone2, ref_pes_nome1, ref_pes_nome2, ref_pes_fone1,
  ref_pes_fone2, emp_empresa, emp_cnpj, emp_cep, emp_endereco, emp_fone, emp_cargo, identidade_mae,
  identidade_pai, cpf_mae, cpf_pai, nome_representante_1, nome_representante_2, cpf_representante_1,
  cpf_representante_2, identidade_representante_1, identidade_representante_2,
  cnpj_cpf_titular_conta, facebook, estado_nascimento, url_site, url_sistema, ramal, website,
  rg_orgao_emissor, emp_data_admissao, ref_com_empresa1, ref_com_empresa2, im, inscricao_municipal,
  cif, isuf, deb_automatico]
columns:
  bigint: [
    id, cidade, uf, cond_pagamento, id_tipo_cliente, id_conta, dia_vencimento, id_myauth,
    id_vendedor, hotsite_acesso, filial_id, id_candato_tipo, tabela_preco, cidade_cob, uf_cob,
    num_dias_cob, porta_ssh_sistema, remessa_debito, id_operadora_celular, id_condominio,
    quantidade_dependentes, emp_cidade, pipe_id_organizacao, responsavel, idx, id_canal_venda,
    id_contato_principal, id_concorrente, id_perfil, codigo_operacao, id_galaxPay, ativo_serasa,
    id_vd_contrato_desejado, cidade_naturalidade, substatus_prospeccao, qtd_pessoas_calc_vel,
    qtd_smart_calc_vel, qtd_celular_calc_vel, qtd_computador_calc_vel, qtd_console_calc_vel,
    tipo_cobranca_auto_viab, plano_negociacao_auto_viab, operador_neutro, indicado_por,
    id_fornecedor_conversao, id_campanha, id_vindi, id_segmento]
  numeric: [emp_remuneracao, percentual_reducao]
  date: [
    data, nao_bloquear_ate, nao_avisar_ate, data_nascimento, data_cadastro, data_nascimento_conjuge,
    emp_data_admissao, prospeccao_ultimo_contato, prospeccao_proximo_contato, nascimento_pai,
    nascimento_mae, crm_data_vencemos, crm_data_perdemos, crm_data_novo, crm_data_sondagem,
    crm_data_apresentando, crm_data_negociando, crm_data_abortamos, crm_data_sem_porta_disponivel,
    crm_data_sem_viabilidade, data_reserva_auto_viab]
  timestamp: [tv_token_expires_in, data_hash_redefinir_senha, ultima_atualizacao]
  text: [
    status_internet, bloqueio_automatico, aviso_atraso, url_site, url_sistema, ip_sistema,
    emp_contato, iss_classificacao, cadastrado_no_galaxPay, external_id, external_system,
    status_viabilidade, tipo_rede, rede_ativacao, numero_antigo, numero_cob_antigo,
    regua_cobranca_wpp, regua_cobranca_notificacao, regua_cobranca_considera, inss_retem,
    tipo_ente_governamental, nome_social, cadunico, tipo_operacao_ente_governamental, senha,
    acesso_automatico_central, alterar_senha_primeiro_acesso, senha_hotsite_md5, ativo,
    grau_satisfacao, razao, fantasia, cnpj_cpf, tipo_documento_identificacao, ie_identidade, crm,
    endereco, bairro, fone, numero, cep, contato, latitude, longitude, obs, hotsite_email, email,
    tipo_pessoa, telefone_comercial, referencia, telefone_celular, complemento, ramal,
    participa_cobranca, isuf, tipo_assinante, bloco, apartamento, skype, whatsapp, estado_civil,
    status_prospeccao, iss_classificacao_padrao, rg_orgao_emissor, nacionalidade, deb_automatico,
    deb_agencia, cadastrado_via_viabilidade, deb_conta, alerta, endereco_cob, numero_cob,
    bairro_cob, cep_cob, referencia_cob, complemento_cob, profissao, participa_pre_cobranca,
    cob_envia_email, cob_envia_sms, contribuinte_icms, Sexo, nome_pai, nome_mae, nome_conjuge,
    fone_conjuge, cpf_conjuge, rg_conjuge, moradia, nome_contador, telefone_contador,
    ref_com_empresa1, ref_com_empresa2, ref_com_fone1, ref_com_fone2, ref_pes_nome1, ref_pes_nome2,
    ref_pes_fone1, ref_pes_fone2, emp_empresa, emp_cnpj, emp_cep, emp_endereco, emp_fone, emp_cargo,
    website, orgao_publico, im, cif, tipo_cliente_scm, pis_retem, cofins_retem, csll_retem,
    irrf_retem, identidade_mae, identidade_pai, cpf_mae, cpf_pai, inscricao_municipal,
    nome_representante_1, nome_representante_2, cpf_representante_1, cpf_representante_2,
    identidade_representante_1, identidade_representante_2, convert_cliente_forn,
    tipo_pessoa_titular_conta, cnpj_cpf_titular_conta, atualizar_cadastro_galaxPay, foto_cartao,
    cli_desconta_iss_retido_total, tipo_localidade, facebook, desconto_irrf_valor_inferior,
    filtra_filial, regime_fiscal_col, estado_nascimento, senha_root_sistema, hash_redefinir_senha,
    yapay_token_account, tv_code, tv_access_token, tv_refresh_token, primeiro_acesso_central,
    antigo_acesso_central, permite_armazenar_cartoes]
table_columns:
  text: [
    freq_celular_calc_vel, freq_computador_calc_vel, freq_console_calc_vel, freq_pessoas_calc_vel,
    freq_smart_calc_vel, melhor_periodo_reserva_auto_viab, resultado_calc_vel]
credit: [IXC's Postman collection, antoniosaints/ixc-manager, atplus-digital/crm-frontend]
references:
  cidade: cidades
  cidade_naturalidade: cidades
  filial_id: filiais
  uf: estados
  cidade_cob: cidades
  uf_cob: estados
  responsavel: funcionarios
  indicado_por: clientes
  id_conta: plano_contas
  id_vendedor: vendedores
  id_contato_principal: contatos
  id_fornecedor_conversao: fornecedores
  id_vd_contrato_desejado: planos
codes:
  tipo_pessoa: {F: individual, J: company, E: foreigner}
  status_prospeccao:
    C: new
    S: sounding out
    A: presenting
    N: negotiating
    V: won
    P: lost
    AB: aborted
    SV: no coverage
    SP: no free port
  grau_satisfacao:
    "1": not at all satisfied
    "2": slightly satisfied
    "3": satisfied
    "4": very satisfied
    "5": fully satisfied
  tipo_localidade: {R: rural, U: urban}
  moradia: {P: owned home, A: rented home}
portuguese_labels:
  tipo_pessoa: {F: Física, J: Jurídica, E: Estrangeiro}
  status_prospeccao:
    C: Novo
    S: Sondagem
    A: Apresentando
    N: Negociando
    V: Vencemos
    P: Perdemos
    AB: Abortamos
    SV: Sem viabilidade
    SP: Sem porta disponível
  grau_satisfacao:
    "1": Nada satisfeito
    "2": Pouco satisfeito
    "3": Satisfeito
    "4": Muito satisfeito
    "5": Completamente satisfeito
  tipo_localidade: {R: Zona rural, U: Zona urbana}
  moradia: {P: Própria, A: Alugada}
enums:
  sexo: [F, M, NB, O, PNI]
  alterar_senha_primeiro_acesso: [S, N, P]
  antigo_acesso_central: [S, N, A]
  contribuinte_icms: [S, N, I]
  estado_civil: [Casado, Solteiro, Divorciado, Viúvo]
  melhor_periodo_reserva_auto_viab: [M, N, T]
  participa_cobranca: [S, N, P]
  rede_ativacao: [P, N]
  regime_fiscal_col: ["48", "49"]
  regua_cobranca_considera: [S, N, P]
  status_internet: [N, A, D, CM, CA, CE, FA]
  status_prospeccao: [AC]
  status_viabilidade: [S, N]
  tipo_assinante: ["1", "2", "3", "4", "5", "6"]
  tipo_cliente_scm: [
    "01", "02", "03", "04", "05", "06", "07", "08", "99", "0-13", "0-15", "0-23", "0-47", "R-99-PN"]
  tipo_ente_governamental: ["1", "2", "3", "4"]
  tipo_pessoa: ["1", "2", "3"]
  tipo_pessoa_titular_conta: [F, J]
  tipo_rede: [P, N, A]
yes_or_no: [
  ativo, atualizar_cadastro_galaxpay, aviso_atraso, bloqueio_automatico, cadastrado_no_galaxpay,
  cadastrado_via_viabilidade, cli_desconta_iss_retido_total, cob_envia_email, cob_envia_sms,
  cofins_retem, convert_cliente_forn, crm, csll_retem, desconto_irrf_valor_inferior, filtra_filial,
  inss_retem, irrf_retem, orgao_publico, participa_pre_cobranca, permite_armazenar_cartoes,
  pis_retem, regua_cobranca_notificacao, regua_cobranca_wpp, senha_hotsite_md5]
