"""Which columns a listing has, and what IXC puts in those that nobody filled in."""

from ixc_assets import catalog

ZERO_DATE = "0000-00-00"
ZERO_TIMESTAMP = "0000-00-00 00:00:00"

_ABSENT = {"bigint": "0", "numeric": "0.00", "date": ZERO_DATE, "timestamp": ZERO_TIMESTAMP}

# These listings show only part of their table. The order is the one IXC uses.
_LISTED = {
    "cliente": """
        senha acesso_automatico_central alterar_senha_primeiro_acesso senha_hotsite_md5
        indicado_por ativo id grau_satisfacao razao fantasia cnpj_cpf tipo_documento_identificacao
        ie_identidade uf data_cadastro crm endereco cidade cond_pagamento bairro fone numero cep
        filial_id contato latitude longitude id_conta obs hotsite_email email id_tipo_cliente
        id_candato_tipo tipo_pessoa telefone_comercial referencia telefone_celular complemento
        ramal id_condominio data_nascimento participa_cobranca id_vendedor num_dias_cob isuf
        tabela_preco tipo_assinante bloco apartamento idx skype whatsapp hotsite_acesso id_perfil
        id_concorrente estado_civil responsavel status_prospeccao crm_data_vencemos ativo_serasa
        iss_classificacao_padrao rg_orgao_emissor nacionalidade deb_automatico ultima_atualizacao
        deb_agencia cadastrado_via_viabilidade deb_conta alerta endereco_cob numero_cob bairro_cob
        cidade_cob uf_cob cep_cob referencia_cob complemento_cob profissao id_operadora_celular
        participa_pre_cobranca cob_envia_email cob_envia_sms contribuinte_icms Sexo nome_pai
        nome_mae quantidade_dependentes nome_conjuge fone_conjuge cpf_conjuge rg_conjuge
        data_nascimento_conjuge moradia nome_contador telefone_contador ref_com_empresa1
        ref_com_empresa2 ref_com_fone1 ref_com_fone2 ref_pes_nome1 ref_pes_nome2 ref_pes_fone1
        ref_pes_fone2 emp_empresa emp_cnpj emp_cep emp_endereco emp_cidade emp_fone emp_cargo
        emp_remuneracao emp_data_admissao website orgao_publico pipe_id_organizacao im cif
        tipo_cliente_scm pis_retem cofins_retem csll_retem irrf_retem nascimento_mae
        nascimento_pai identidade_mae identidade_pai cpf_mae cpf_pai inscricao_municipal
        nome_representante_1 nome_representante_2 cpf_representante_1 cpf_representante_2
        identidade_representante_1 identidade_representante_2 codigo_operacao convert_cliente_forn
        tipo_pessoa_titular_conta cnpj_cpf_titular_conta crm_data_perdemos
        crm_data_sem_viabilidade crm_data_sem_porta_disponivel crm_data_abortamos
        crm_data_negociando crm_data_apresentando crm_data_sondagem crm_data_novo
        atualizar_cadastro_galaxPay foto_cartao cli_desconta_iss_retido_total cidade_naturalidade
        tipo_localidade facebook id_campanha desconto_irrf_valor_inferior filtra_filial
        regime_fiscal_col
    """,
    "fn_areceber": """
        id_remessa gateway_link nn_boleto boleto data_inicial data_final estornado id liberado
        filial_id status data_emissao data_vencimento valor obs valor_recebido valor_aberto
        id_cliente pagamento_valor pagamento_data id_carteira_cobranca credito_data baixa_data
        numero_parcela_recorrente documento id_saida tipo_recebimento tipo_renegociacao
        valor_cancelado data_cancelamento id_mot_cancelamento id_renegociacao id_cobranca previsao
        id_renegociacao_novo libera_periodo impresso forma_recebimento arquivo_remessa_baixado
        nparcela id_nota_gerada_opc4 status_cobranca tipo_cobranca id_contrato_principal
        id_contrato_avulso id_contrato id_nota_gerada id_im_imovel parcela_proporcional
        linha_digitavel duplicata tipo_pagamento_cartao id_sip titulo_protestado
        desconto_condicional_valor gerencianet_token validade_desconto_condicional id_conta
        motivo_alteracao id_remessa_alteracao cancelamento_id_operador baixa_id_operador
        titulo_importado origem_importacao ultima_atualizacao aguardando_confirmacao_pagamento
        parcelado_cartao pix_txid id_nota_gerada_opc2 id_nota_gerada_opc3 recebido_via_pix
        id_lote_geracao_financeiro_fatura
    """,
}


def blank_row(endpoint: str) -> dict[str, str]:
    absent = {
        name: _ABSENT.get(sql_type, "")
        for sql_type, names in catalog.entry_for(endpoint).columns.items()
        for name in names
    }
    names = _LISTED[endpoint].split() if endpoint in _LISTED else absent
    return {name: absent.get(name, "") for name in names}
