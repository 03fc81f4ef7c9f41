api_endpoint: fn_movim_finan
description: "Ledger entries. They reach a customer through id_receber."
pk_column: id
filter_prefix: fn_movim_finan
in_database: same
replication_key: ultima_atualizacao
strategy: delta
large: true
branches: [filial_id]
indexed: [id_receber]
harmless: [chave_recebimento, chave_recebimento_unico]
# Model-labelled.
personal: [historico, historico2, registrado_por, atualizado_por]
columns:
  bigint: [
    id, id_conta, id_movim_finan, id_receber, id_pagar, id_entrada, id_saida, id_inventario,
    id_baixa_lote, sistema_origem, id_origem, id_adiantamento_cliente, id_adiantamento_fornecedor,
    filial_id, conta_, id_fornecedor, id_cli_aux_rec, id_renegociacao, id_movim_cheque, id_operador,
    id_lote_retorno, id_classe_finan, id_conta_class_finan_a, id_conciliacao_lote,
    id_fn_tranferencia_caixa]
  numeric: [
    credito, debito, pdesconto, vdesconto, pacrescimo, vacrescimo, valor_troco, debito_aux_composto,
    descontos_adicionais, valor_liquido_recebido, valor_recebido_dinheiro, valor_juros, valor_multas]
  date: [data, vencimento, data_pagamento, data_recebimento]
  timestamp: [registrado_em, ultima_atualizacao]
  text: [
    documento, historico, tipo_lanc, conciliado, tipo_recebimento, cancelamento, registrado_por,
    atualizado_por, data2, historico2, chave_recebimento, chave_recebimento_unico]
table_columns:
  bigint: [
    id_ajuste_estoque, id_arquivo_importado, id_centro_custo_categoria_filtro,
    id_centro_custo_criterio_rateio, id_centro_custo_criterio_rateio_centro_resultado,
    id_centro_custo_projeto, id_centro_custo_rel_centro_custo_categoria,
    id_centro_resultado_rel_centro_custo_categoria, id_grade_contabil, id_motivo_desconto,
    id_movimento_produto_comodato, id_transf_almox]
  text: [
    centro_custo_regra_criterio, centro_resultado_regra_criterio, conciliado_extrato, conciliado_fn,
    estrutura_centro_custo_centro_resultado]
credit: [
  IXC's Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients,
  atplus-digital/crm-frontend]
references:
  id_conta: plano_contas
  filial_id: filiais
  id_saida: vendas
  id_receber: titulos
  id_pagar: contas_pagar
  id_fornecedor: fornecedores
  id_movimento_produto_comodato: comodatos
codes:
  tipo_lanc:
    M: master entry
    P: payment of a payable
    R: receipt of a receivable
    C: credit
    D: debit
    AC: customer advance
    AF: supplier advance
    T: transfer
  tipo_recebimento:
    D: cash
    H: cheque
    C: credit card
    CD: debit card
    DP: deposit
    T: bank transfer
    P: Pix
    DC: direct debit
    B: bank slip
portuguese_labels:
  tipo_recebimento:
    D: Dinheiro
    C: Cartão de crédito
    CD: Cartão de débito
    DP: Depósito
    T: Transferência
    DC: Débito em conta
    B: Boleto
enums:
  centro_custo_regra_criterio: [CE, CR]
  centro_resultado_regra_criterio: [CER, CR]
  estrutura_centro_custo_centro_resultado: [CC, CR]
yes_or_no: [conciliado]
