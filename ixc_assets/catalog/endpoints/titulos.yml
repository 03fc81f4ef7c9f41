api_endpoint: fn_areceber
description: "Invoices (accounts receivable). status: A open, R paid, P partly paid, C cancelled."
pk_column: id
filter_prefix: fn_areceber
in_database: same
replication_key: ultima_atualizacao
strategy: delta
# Reports disagree on whether every payment changes the update timestamp.
recheck: ["status != R", "status != C"]
large: true
branches: [filial_id]
indexed: [id_cliente, id_contrato]
secrets: [gerencianet_token]
harmless: [
  tipo_pagamento_cartao, parcelado_cartao, bandeira_pagamento, pix_txid, pix_txid_recorrente]
# Model-labelled.
personal: [gateway_link, obs, linha_digitavel, motivo_alteracao]
columns:
  bigint: [
    id, id_saida, id_cliente, id_conta, id_carteira_cobranca, filial_id, nparcela,
    id_mot_cancelamento, id_contrato, caixa, id_remessa, lote, id_cobranca, id_contrato_avulso,
    id_nota_gerada, id_im_imovel, id_sip, boleto, id_renegociacao, id_renegociacao_novo,
    id_remessa_baixa, id_remessa_alteracao, baixa_id_operador, cancelamento_id_operador,
    numero_parcela_recorrente, id_contrato_principal, id_nota_gerada_opc2, id_nota_gerada_opc3,
    id_nota_gerada_opc4, pix_id_carteira_cobranca, id_assinatura_cliente,
    id_lote_geracao_financeiro_fatura, id_lote_geracao_financeiro, conta_recebimento,
    tentativa_pix_recorrente, sequencialFacilito, agencia_sequencial, id_conta_class_finan_a,
    id_conta_class_finan, id_nf_gerada, id_nf_opcional2, id_nf_opcional3, id_nf_opcional4]
  numeric: [
    valor, valor_recebido, valor_aberto, valor_cancelado, pagamento_valor, valor_ate_vencimento,
    valor_desconto_ate_vencimento, desconto_condicional_valor, valor_cotacao_diaria,
    valor_moeda_original, descontos_adicionais, valor_juros_multa, valor_total_com_juros,
    valor_juros, valor_multas]
  date: [
    data_emissao, data_vencimento, data_cancelamento, pagamento_data, credito_data,
    data_inicial_ligacoes, data_final_ligacoes, validade_desconto_condicional, data_inicial,
    data_final, data_cotacao_diaria, data_prevista_tentativa_pix_recorrente]
  timestamp: [baixa_data, data_ini_cdr_voip, data_fin_cdr_voip, ultima_atualizacao]
  text: [
    baixa_automatica, status_remessa, tarifa_gateway_lancada, enviado_remessa_baixa,
    em_processamento, moeda, ids_faturas_origem, ids_contratos_origem, pix_status,
    credit_card_transaction_id, charge_id, titulo_renegociado, pix_txid_recorrente,
    pix_status_recorrente, bandeira_pagamento, titulo_negativacao_integracao,
    recebido_por_recorrencia, tipo_cobranca_pix, em_cobranca, status_billing_hub, gateway_link,
    nn_boleto, estornado, liberado, status, obs, documento, tipo_recebimento, tipo_renegociacao,
    previsao, libera_periodo, impresso, forma_recebimento, arquivo_remessa_baixado, status_cobranca,
    tipo_cobranca, parcela_proporcional, linha_digitavel, duplicata, tipo_pagamento_cartao,
    titulo_protestado, gerencianet_token, motivo_alteracao, titulo_importado, origem_importacao,
    aguardando_confirmacao_pagamento, parcelado_cartao, pix_txid, recebido_via_pix, tipo_conta,
    previsao_conta_receita, json_class_finan]
credit: [
  IXC's Postman collection, antoniosaints/ixc-manager, the joins of public IXC clients,
  atplus-digital/crm-frontend]
references:
  id_cliente: clientes
  id_conta: plano_contas
  filial_id: filiais
  id_carteira_cobranca: carteiras_cobranca
  id_contrato: contratos
  id_mot_cancelamento: motivos_cancelamento
  id_contrato_avulso: contratos
  id_contrato_principal: contratos
  id_saida: vendas
  pix_id_carteira_cobranca: carteiras_cobranca
codes:
  status: {A: open, R: received, P: partly received, C: cancelled}
  liberado: {S: released, N: hidden in the IXC interface}
  previsao: {N: accrual basis, S: cash basis, M: manual}
  forma_recebimento: {M: settled by hand, R: settled automatically}
  tipo_cobranca: {P: default, I: printed, E: by e-mail}
  tipo_recebimento:
    Boleto: bank slip
    Cheque: cheque
    Cartão: credit card
    Dinheiro: cash
    Depósito: deposit
    Gateway: payment gateway
    Débito: direct debit
    Fatura: invoice
    ArrecadacaoRecebimento: collection/receipt
    Transferencia: bank transfer
    Pix: Pix
portuguese_labels:
  status: {A: A receber, R: Recebido, P: Parcial, C: Cancelado}
  previsao: {N: Competência, S: Caixa}
  forma_recebimento: {M: Recebido de forma manual, R: Recebido automaticamente}
  tipo_cobranca: {P: Padrão, I: Impresso, E: E-mail}
enums:
  pix_status: [A, C]
  pix_status_recorrente: [CRIADA, ATIVA, CONCLUIDA, EXPIRADA, REJEITADA, CANCELADA]
  tipo_pagamento_cartao: [N, R]
  tipo_renegociacao: [R, N]
yes_or_no: [
  aguardando_confirmacao_pagamento, arquivo_remessa_baixado, baixa_automatica, em_processamento,
  enviado_remessa_baixa, estornado, impresso, libera_periodo, parcela_proporcional,
  parcelado_cartao, recebido_via_pix, tarifa_gateway_lancada, titulo_importado,
  titulo_negativacao_integracao, titulo_protestado, titulo_renegociado]
