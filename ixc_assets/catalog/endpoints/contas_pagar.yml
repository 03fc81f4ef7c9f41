api_endpoint: fn_apagar
description: "Bills (accounts payable)."
pk_column: id
filter_prefix: fn_apagar
in_database: same
replication_key: null
strategy: full
branches: [filial_id]
indexed: [id_fornecedor]
harmless: [tipo_pix]
# Model-labelled.
personal: [obs, chave_pix, codigo_barras]
columns:
  bigint: [
    id, id_fornecedor, id_entrada, id_conta, sistema_origem, id_origem, filial_id, id_contas,
    id_mot_cancelamento, cancelamento_id_operador, id_remessa_pagamento, id_lote_importacao,
    id_lote_pagamento, id_dado_bancario, id_funcionario, despesa_tipo, conta_pagamento,
    id_centro_custo_rel_centro_custo_categoria, id_centro_custo_criterio_rateio,
    id_centro_custo_categoria_filtro, id_conta_class_finan_a, id_conta_class_finan]
  numeric: [valor, valor_pago, valor_aberto, valor_cancelado, valor_total_pago]
  date: [data_emissao, data_vencimento, data_cancelamento, debito_data, data_termino]
  timestamp: [data_pagamento, ultima_atualizacao]
  text: [
    obs, status, liberado, tipo_pagamento, documento, previsao, codigo_barras, duplicata, lote,
    status_auditoria, tipo_pix, numero_nota, estornado, chave_pix, eh_despesa_veiculo, tipo_conta,
    previsao_conta_despesa, comunicado, valor_class_finan, json_class_finan]
table_columns:
  text: [centro_custo_regra_criterio]
credit: [IXC's Postman collection, antoniosaints/ixc-manager, atplus-digital/crm-frontend]
references:
  id_fornecedor: fornecedores
  filial_id: filiais
  id_conta: plano_contas
  id_funcionario: funcionarios
  id_mot_cancelamento: motivos_cancelamento
codes:
  status: {A: open, F: paid, P: partly paid, C: cancelled}
  previsao: {N: accrual basis, S: cash basis, M: manual}
  status_auditoria: {A: approved, R: rejected, C: corrected, N: not audited}
  tipo_pagamento:
    Dinheiro: cash
    Boleto: bank slip
    Cheque: cheque
    Cartão: card
    Depósito: deposit
    Débito: direct debit
    Transferencia: bank transfer
    Pix: Pix
portuguese_labels:
  status: {A: A pagar, F: Pago, P: Parcial, C: Cancelado}
  previsao: {N: Competência, S: Caixa}
  status_auditoria: {A: Aprovado, R: Reprovado, C: Corrigido, N: Não auditado}
enums:
  centro_custo_regra_criterio: [CE, CR]
  status_auditoria: [V]
  tipo_pix: [CPF_CNPJ, CELULAR, EMAIL, ALEATORIA, COPIA_E_COLA]
yes_or_no: [comunicado, eh_despesa_veiculo, estornado, liberado]
