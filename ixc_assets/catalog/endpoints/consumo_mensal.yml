api_endpoint: radusuarios_consumo_m
description: "Monthly traffic per login."
pk_column: id
filter_prefix: radusuarios_consumo_m
in_database: partial
replication_key: null
strategy: append
# A month's row grows until the month ends.
recheck: ["data >= 40 days ago"]
large: true
indexed: [id_login]
columns:
  bigint: [id, id_login, consumo, consumo_upload, maior_id_consumo]
  timestamp: [data]
credit: [antoniosaints/ixc-manager]
references:
  id_login: logins
