api_endpoint: filial
description: "Branches. Only an allow-list loads, as the rest holds fiscal credentials."
pk_column: id
filter_prefix: filial
in_database: same
replication_key: null
strategy: full
fields: [
  id, id_empresa, razao, fantasia, cnpj, ativo, tipo_pessoa, ie, im, cnae, cidade, bairro, endereco,
  numero, complemento, cep, latitude, longitude, telefone, email, site, regime_tributario]
secrets: [
  nfe_certificado, nfe_chave, nfe_email_senha, nfse_senha_acesso, nfce_csc, nfce_id_token,
  nfse_client_secret, token, token_rdstation]
harmless: [certificado_valido]
# Model-labelled.
personal: [
  contador_nome, contador_cpf, contador_telefone, contador_email, contador_cnpj, contador_cep,
  contador_endereco, contador_numero, contador_complemento, contador_bairro, contador_fax,
  img_assinatura]
columns:
  bigint: [
    id, id_empresa, cidade, regime_tributario, contador_cidade, iss_exigibilidade, insentivo_fiscal,
    tv_id_regiao, identificador_na_febraban, integracao_assinatura_digital,
    smtp_envio_email_assinatura_contrato_digital, nfe_id_email_envio_cliente,
    nfe_id_envio_email_fornecedor, nfse_cfps, rotina_nfse, forma_tributacao, base_calculo_cbs_ibs,
    tipo_documento_nota_saida, tipo_documento_nota_entrada, almox_padrao, id_cnae,
    id_rps_modelo_impressao, id_filial_isss_exig, id_filial_doc_opcional, id_filial_doc_opc2,
    id_filial_doc_opc3, id_filial_doc_opc4, id_envio_email_personalizado, id_integracao_serasa,
    id_canal_venda_marketing]
  numeric: [reducao_aliquota, total_tributos_simples]
  timestamp: [centro_custo_data_ativacao]
  text: [
    razao, fantasia, cnpj, ativo, logo, email, site, tipo_pessoa, ie, iest, im, cnae,
    cnae_complementar, rt, ato_anatel, sici_numero_fistel, contato, numero_eot, cor_mapa, bairro,
    endereco, numero, cep, complemento, latitude, longitude, telefone, telefone1, ramal, whatsapp,
    fax, desc_auxiliar_fone_os, facebook, nfe_ambiente, nfe_formato_imp, nfe_canhoto,
    nfe_certificado, nfe_chave, nfe_inf_complementar, importar_dfe_automaticamente, nfce_id_token,
    nfce_csc, nfe_envia_pdf_email, nfe_envia_xml_email, nfe_email, nfe_email_senha, nfse_padrao,
    nfse_url_servico, usuario_nfse, nfse_senha_acesso, token, nfse_client_id, nfse_client_secret,
    nfse_cod_cidade, nfse_aedf, opcao_simples, rt_especial, insentivo_cultural,
    inserir_inf_adic_contrato_descricao_servico, background_cor, logo_docs, img_assinatura,
    email_suporte, enviar_email_suporte, envia_email_assinatura_digital_contrato,
    email_envio_contrato_assinado_filial, contador_nome, contador_cnpj, contador_cpf, contador_crc,
    contador_uf, contador_cep, contador_endereco, contador_numero, contador_complemento,
    contador_bairro, contador_telefone, contador_fax, contador_email, envia_anexo_pdf,
    token_rdstation, certificado_valido]
table_columns:
  text: [
    amb_nacional, atividade_economica, background_logo, centro_custo_status, ciiu_col,
    cod_classificacao_tribut_cbs_ibs, cod_situacao_tribut_cbs_ibs, contador, curl_type, gerar_login,
    im_numero_creci, mostrar_info_adicionais_anatel, nfce_imprime_produtos, nfe_ambiente_62,
    padrao_gerar_login, permite_conversoes_duplicadas, regime_fiscal_col,
    tipo_documento_identificacao_col, tributacao_por_ramo_de_atividade]
credit: [IXC's Postman collection, antoniosaints/ixc-manager, atplus-digital/crm-frontend]
references:
  cidade: cidades
codes:
  tipo_pessoa: {F: individual, J: company}
enums:
  tipo_pessoa: ["1", "2"]
yes_or_no: [ativo]
