demo:
  display_name: Provedor Exemplo
  api:
    base_url: ${DEMO_BASE_URL}
    token: ${DEMO_TOKEN}
  metrics: true
  endpoints:
    - name: clientes
      stream: ixc_assets.cli.demo.streams:ClienteStream
      hash: [cnpj_cpf]
    - name: contratos
      history: true
    - name: titulos
    - name: recebimentos
    - name: ordens_servico
    - name: atendimentos
    - name: logins
    - name: planos
    - name: assuntos
    - name: funcionarios
    - name: planos_produtos
    - name: contratos_servicos
    - name: contratos_descontos
    - name: contratos_acrescimos
    - name: motivos_cancelamento
    - name: vendedores
    - name: filiais
    - name: cidades
    - name: estados
