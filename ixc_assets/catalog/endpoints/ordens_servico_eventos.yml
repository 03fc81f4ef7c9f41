api_endpoint: su_oss_evento
description: "Kinds of event on a service order."
pk_column: id
filter_prefix: su_oss_evento
in_database: unconfirmed
strategy: full
# The columns of IXC's form. Types inferred from the names.
columns:
  bigint: [id]
  text: [descricao]
