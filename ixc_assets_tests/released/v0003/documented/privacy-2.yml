minha-empresa:
  personal: exclude
  api:
    base_url: https://ixc.example.com
    token: ${IXC_TOKEN}
  endpoints:
    - name: clientes
      hash: [cnpj_cpf]           # stored as a hash
      keep_personal: [bairro]    # stored in clear text
    - name: contratos
      personal: keep             # this stream stores its personal columns
