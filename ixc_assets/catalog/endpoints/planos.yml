api_endpoint: vd_contratos
description: "Sales plans."
pk_column: id
filter_prefix: vd_contratos
in_database: same
replication_key: ultima_atualizacao
strategy: full
branches: [id_filial]
columns:
  bigint: [
    id, id_tipo_documento, id_vendedor, id_carteira_cobranca, logins_simultaneos,
    tel_franquia_segundos, id_cidade, id_filial, id_modelo, tipo_doc_opc, tipo_doc_opc2,
    tipo_doc_opc3, tipo_doc_opc4, qtde_repeticoes_desconto, fidelidade, id_tipo_doc_ativ,
    id_produto_ativ, id_cond_pag_ativ, id_vendedor_ativ, id_produto_ate_vencimento,
    id_produto_contrato_vinc]
  numeric: [comissao, valor_contrato, valor_adicional, valor_desconto]
  timestamp: [ultima_atualizacao]
  text: [
    nome, descricao, Ativo, tipo, moeda, limitar_n_logins, ativo, base_geracao_por_tipo_doc,
    tel_franquia_prefix, utilizar_desconto_ate_vencimento, utilizar_desconto_por_repeticao,
    utilizar_desconto_no_produto_plano]
table_columns:
  text: [mostrar_na_viabilidade, tipo_pessoa]
credit: [IXC's Postman collection, atplus-digital/crm-frontend]
references:
  id_carteira_cobranca: carteiras_cobranca
  id_vendedor: vendedores
  id_filial: filiais
  id_cidade: cidades
  id_produto_ativ: produtos
  id_vendedor_ativ: vendedores
codes:
  tipo: {I: internet, T: telephony, S: services, SVA: value-added service}
  tipo_pessoa: {F: individual, J: company, E: foreigner}
enums:
  base_geracao_por_tipo_doc: [OPC, PROD, P]
  tipo_pessoa: [T]
yes_or_no: [
  ativo, limitar_n_logins, mostrar_na_viabilidade, utilizar_desconto_ate_vencimento,
  utilizar_desconto_no_produto_plano, utilizar_desconto_por_repeticao]
