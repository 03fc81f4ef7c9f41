api_endpoint: empresa_setor
description: "Company sectors."
pk_column: id
filter_prefix: empresa_setor
in_database: unconfirmed
replication_key: null
strategy: full
secrets: [token_bot_telegram_setor]
# Types inferred from the names.
columns:
  bigint: [id, id_depto]
  text: [
    setor, empresa_setor_chatid_telegram, ativo, cor, recebe_telegram_setor,
    token_bot_telegram_setor]
table_columns:
  bigint: [id_chat]
credit: [atplus-digital/crm-frontend]
yes_or_no: [ativo, recebe_telegram_setor]
