api_endpoint: cliente_contrato_servicos
description: "Extra services and extra discounts billed on a contract."
pk_column: id
filter_prefix: cliente_contrato_servicos
in_database: unconfirmed
strategy: full
indexed: [id_contrato]
# Model-labelled.
personal: [descricao, observacao]
# The columns of IXC's form. Types inferred from the names.
columns:
  bigint: [
    id, id_contrato, id_produto, repetir_qtde, execucoes, id_vd_contrato_produtos, id_areceber]
  numeric: [quantidade, valor_unitario, valor_total, pdesconto, vdesconto]
  date: [data]
  text: [tipo, tipo_acres_desc, descricao, repetir, status, ultima_execucao]
table_columns:
  bigint: [
    id_almox, id_contrato_aluguel, id_im_imovel, id_im_lanc_mensal, id_login_tv, id_lote,
    id_lote_importacao, id_lote_rotina, id_oss_chamado, id_oss_mensagem, id_produto_contrato_vinc,
    id_sip, id_tipo_documento, id_unidade]
  numeric: [execucoes_nf21]
  text: [
    data_final_ligacoes, data_inicial_ligacoes, data_validade, incluido_por_prorata, observacao,
    origem, origem_movimento, status_nf21, ultima_execucao_nf21]
credit: [
  IXC's Postman collection, PauloPeres/dashboard_velus, the joins of public IXC clients,
  atplus-digital/crm-frontend]
references:
  id_contrato: contratos
  id_areceber: titulos
  id_oss_chamado: ordens_servico
  id_oss_mensagem: ordens_servico_mensagens
  id_produto: produtos
  id_vd_contrato_produtos: planos_produtos
codes:
  tipo_acres_desc: {A: extra service, D: extra discount}
  status: {CA: cancelled}
enums:
  origem: [A, M]
  origem_movimento: [S, P]
  repetir: [V, S]
  status: [A, I]
  status_nf21: [A, I]
  tipo: [I, T, S, M, SVA, TV, SMP]
yes_or_no: [incluido_por_prorata]
