api_endpoint: fn_carteira_cobranca
description: "Billing portfolios. Only an allow-list loads, as the rest holds bank credentials."
pk_column: id
filter_prefix: fn_carteira_cobranca
in_database: unconfirmed
replication_key: ultima_atualizacao
strategy: full
branches: [filial_id]
fields: [
  id, id_conta, filial_id, descricao, tipo_recebimento, ativo, gateway_nome, ultima_atualizacao]
secrets: [
  gerencia_client_secret, gerencia_client_secret_card, developer_application_key,
  reseller_authorization_code, gateway_token, galaxPayHash, galaxPayHashCard, creditcard_senha,
  creditcard_senhassl, creditCard_chave, creditcard_sslcert, creditcard_sslkey, pix_client_secret,
  pix_certificado]
# Types inferred from the names.
columns:
  bigint: [id, id_conta, filial_id]
  timestamp: [ultima_atualizacao]
  text: [
    descricao, tipo_recebimento, ativo, gateway_nome, gerencia_client_secret,
    gerencia_client_secret_card, developer_application_key, reseller_authorization_code,
    gateway_token, galaxPayHash, galaxPayHashCard, creditcard_senha, creditcard_senhassl,
    creditCard_chave, creditcard_sslcert, creditcard_sslkey, pix_client_secret, pix_certificado,
    pix_chave, pix_client_id, gerencia_client_id, creditcard_user]
