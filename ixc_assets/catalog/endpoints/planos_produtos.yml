api_endpoint: vd_contratos_produtos
description: "Products within plans and contracts."
pk_column: id
filter_prefix: vd_contratos_produtos
in_database: unconfirmed
replication_key: ultima_atualizacao
strategy: full
# Model-labelled.
personal: [descricao, obs]
# Types inferred from the names.
columns:
  bigint: [
    id, qtde_repeticoes_desconto_produto, id_plano, id_vd_contrato, id_produto, id_contrato,
    id_tipo_documento, id_contrato_produto_plano]
  numeric: [qtde, valor_unit, valor_ate_vencimento, desconto_percentual, valor_desconto_produto]
  timestamp: [ultima_atualizacao]
  text: [
    descricao_plano_valor_1, descricao_plano_valor_2, fixar_ip, tipo_desconto, repetir, tipo,
    descricao, obs]
table_columns:
  bigint: [id_unidade]
  numeric: [
    atualizado_por, inserido_por, limite_pacote, logins_simultaneos, repetir_qtde,
    valor_adicional_pacote]
  text: [desconto_proporcional, inserido_em, tv_pacotes_canais]
credit: [IXC's Postman collection, the joins of public IXC clients, atplus-digital/crm-frontend]
references:
  id_vd_contrato: planos
  id_contrato: contratos
  id_produto: produtos
enums:
  repetir: [V, S]
  tipo: [I, T, S, SVA, TV, SMP]
  tipo_desconto: [V, P]
yes_or_no: [desconto_proporcional]
