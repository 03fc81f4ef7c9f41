api_endpoint: produtos
description: "Products and services."
pk_column: id
filter_prefix: produtos
in_database: same
replication_key: ultima_atualizacao
strategy: full
columns:
  bigint: [
    id, unidade, codigo_tecido, km, cambio, qtdportas, ecommerce_prioridade, iss_natureza_operacao,
    controle_impressao_etiqueta, integrador, limite_pacote, id_sub_grupo, id_categoria_patrimonio,
    id_tipo_documento_servico, id_fr_faturamento_classificacoes, id_class_fiscal,
    id_class_fiscal_entrada, id_conta_estoque, id_conta_despesa, id_conta_receita,
    id_conta_comodato, id_classe_financeira, id_integracao_tv, id_sva_integracao,
    id_assinatura_integracao]
  numeric: [
    valor, qtde_min, qtde_max, qtde_inventario, qtde_entrada, qtde_saida, saldo, custo_medio,
    ultima_qtde_entrada, ultima_qtde_saida, preco_base, pcomissao, pesob, pesol, margem_lucro,
    valor_custo, custo_estoque, custo_medio_total, altura, largura, profundidade, vICMSSTRet,
    valor_adicional_pacote, qtde_tecido_base, qtde_tecido_almofadas]
  date: [data_inventario, data_ultima_compra, tv_data_expiracao_pacote_temporario]
  timestamp: [vencimento_garantia, tv_data_inicial, tv_data_final, ultima_atualizacao]
  text: [
    descricao, codigo, ncm, codigo_barras, ativo, tipo, id_produtos_ncm_cest, id_sva_pacote,
    id_sva_pacote_adicional, id_produto_iot, subgrupo_tipo, descricao_alt, controla_estoque,
    movimentacao, aceita_valor, icms_issqn, cod_servico, cod_classificacao_servico, ecommerce,
    ecommerce_pg_inicial, mostra_valor_ecommerce, tipo_ecommerce, valor_prefixo, valor_sufixo,
    descricao_completa, imagem, plataforma, tv_id_plataforma, tv_LineUp, tv_id_pacote_servicos,
    tv_id_pacote_servicos_watch, descricao_pacote_watch, total_tickets_watch, tv_id_pacotes,
    tv_id_pacote_temporario, tv_dias_expiracao_pacote_temporario, search, produto_playhub,
    tariff_plan, tv_id_pacotes_adicionais, tipo_produto_integracao, plataforma_integracao]
credit: [IXC's Postman collection]
references:
  id_conta_estoque: plano_contas
  id_conta_despesa: plano_contas
  id_conta_receita: plano_contas
  id_conta_comodato: plano_contas
codes:
  tipo: {C: for resale, O: consumable, F: manufactured, M: raw material, P: asset, S: service}
