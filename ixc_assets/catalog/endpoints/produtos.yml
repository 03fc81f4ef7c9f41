api_endpoint: produtos
description: "Products and services."
pk_column: id
filter_prefix: produtos
in_database: same
replication_key: ultima_atualizacao
strategy: full
# Model-labelled.
personal: [chassi, renavan, obs]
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
table_columns:
  bigint: [
    id_centro_custo_criterio_rateio, id_centro_custo_rel_centro_custo_categoria_padrao,
    id_centro_resultado_rel_centro_custo_categoria_padrao, id_classificacao_tributaria_col,
    id_integracao_fiscal_col, id_integracao_iot, id_plano_mvno, id_tabela_fipe,
    id_tipo_documento_servico_pj, tv_id_canais, tv_id_pacote_canais, tv_id_servicos]
  text: [
    centro_custo_regra_criterio, chassi, checkbox1, checkbox10, checkbox11, checkbox12, checkbox13,
    checkbox14, checkbox15, checkbox16, checkbox17, checkbox18, checkbox19, checkbox2, checkbox20,
    checkbox21, checkbox22, checkbox23, checkbox24, checkbox25, checkbox26, checkbox27, checkbox28,
    checkbox29, checkbox3, checkbox30, checkbox31, checkbox32, checkbox33, checkbox34, checkbox35,
    checkbox36, checkbox37, checkbox38, checkbox39, checkbox4, checkbox40, checkbox5, checkbox6,
    checkbox7, checkbox8, checkbox9, codigo_externo_produto_col, descricao_produto_col,
    excecao_tributacao_nfcom, identificacao_item_sped, link, obs, renavan, tp_transacao_pry,
    tv_dtvgo_produtos_disponiveis, tv_standalone, veiculo_combustivel, veiculo_cor]
credit: [IXC's Postman collection, atplus-digital/crm-frontend]
references:
  id_conta_estoque: plano_contas
  id_conta_despesa: plano_contas
  id_conta_receita: plano_contas
  id_conta_comodato: plano_contas
codes:
  tipo: {C: for resale, O: consumable, F: manufactured, M: raw material, P: asset, S: service}
enums:
  aceita_valor: [P, N]
  centro_custo_regra_criterio: [CE, CR]
  controla_estoque: [N, S, L]
  ecommerce: [S, N, P]
  icms_issqn: [ICMS, ISSQN, NT]
  movimentacao: [C, V, A]
  tipo_produto_integracao: [A, C]
yes_or_no: [
  ativo, checkbox1, checkbox10, checkbox11, checkbox12, checkbox13, checkbox14, checkbox15,
  checkbox16, checkbox17, checkbox18, checkbox19, checkbox2, checkbox20, checkbox21, checkbox22,
  checkbox23, checkbox24, checkbox25, checkbox26, checkbox27, checkbox28, checkbox29, checkbox3,
  checkbox30, checkbox31, checkbox32, checkbox33, checkbox34, checkbox35, checkbox36, checkbox37,
  checkbox38, checkbox39, checkbox4, checkbox40, checkbox5, checkbox6, checkbox7, checkbox8,
  checkbox9, ecommerce_pg_inicial, excecao_tributacao_nfcom]
