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
credit: [IXC's Postman collection, antoniosaints/ixc-manager]
references:
  cidade: cidades
  id_conta: plano_contas
