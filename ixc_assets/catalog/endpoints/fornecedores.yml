api_endpoint: fornecedor
description: "Suppliers."
pk_column: id
filter_prefix: fornecedor
in_database: same
replication_key: ultima_atualizacao
strategy: full
# Model-labelled.
personal: [
  data_nascimento, razao, fantasia, cpf_cnpj, ie_identidade, obs, representante,
  telefone_representante, cep, bairro, endereco, numero, referencia, telefone, celular, email,
  pix_cpf_cnpj, pix_celular, rg_orgao_emissor, site]
columns:
  bigint: [id, cidade, paiz, tipo, tipo_plano_id, despesa_tipo, id_conta, id_operadora_celular]
  date: [data, data_nascimento]
  timestamp: [ultima_atualizacao]
  text: [
    razao, fantasia, cpf_cnpj, ativo, tipo_pessoa, ie_identidade, contribuinte_icms, obs,
    representante, telefone_representante, rg_orgao_emissor, duplicata, lote, cep, bairro, endereco,
    numero, referencia, telefone, celular, email, site, pix_cpf_cnpj, pix_celular]
table_columns:
  bigint: [id_cliente_conversao]
  text: [
    cli_desconta_iss_retido_total, cofins_retem, csll_retem, desconto_irrf_valor_inferior,
    inss_retem, irrf_retem, iss_classificacao_padrao, nomecidade, pis_retem, regime_fiscal_col,
    siglauf, tipo_documento_identificacao_col]
credit: [IXC's Postman collection, antoniosaints/ixc-manager, atplus-digital/crm-frontend]
references:
  cidade: cidades
  id_conta: plano_contas
  id_cliente_conversao: clientes
codes:
  tipo_pessoa: {F: individual, J: company, E: foreigner}
enums:
  contribuinte_icms: [S, N, I]
  regime_fiscal_col: ["48", "49"]
  tipo_documento_identificacao_col: [
    "11", "12", "13", "21", "22", "31", "41", "42", "47", "50", "91", CI, RUC, NUIT]
yes_or_no: [
  ativo, cli_desconta_iss_retido_total, cofins_retem, csll_retem, desconto_irrf_valor_inferior,
  inss_retem, irrf_retem, pis_retem]
