# One block for each ISP. ${NAME} comes from the environment, or from the .env beside this file.
minha-empresa:
  # Without this line, rows go to a local PostgreSQL: `ixc-assets db url` prints its address.
  postgres_dsn: ${WAREHOUSE_DSN}

  timezone: America/Sao_Paulo    # the IXC server's clock, and the schedules'
  # schedule: "0 2 * * *"        # default: nightly
  # full_schedule: "0 3 * * 0"   # default: Sundays
  # webhook_url: ${WEBHOOK_URL}  # told of failures, mismatches and new dead letters

  api:
    base_url: https://ixc.example.com
    token: ${IXC_TOKEN}
    max_concurrency: 4           # the most requests that IXC ever gets at once
    # ca_bundle: ixc.pem         # the server's certificate, if it is self-signed

  # `ixc-assets streams` lists every name that works here.
  endpoints:
    - name: clientes
      # hash: [cnpj_cpf, email]  # store a keyed hash in place of the value
    - name: contratos
      # history: true            # keep every version in contratos_history
    - name: titulos
      # Read in full, since some IXC servers do not stamp payments. A delta is far lighter, and
      # the weekly full load warns you if yours misses any.
      # strategy: delta
    - name: ordens_servico
      # schedule: "*/30 * * * *" # a hot table: every 30 minutes
    - name: atendimentos
      # schedule: "*/30 * * * *"
    - name: logins
    - name: planos
    - name: assuntos
    - name: setores
    - name: filiais
    - name: cidades
    - name: estados
