# One block for each ISP. ${NAME} comes from the environment, or from the .env beside this file.
@CLIENT@:
  # Without this line, rows go to a local PostgreSQL: `ixc-assets db url` prints its address.
  # postgres_dsn: ${WAREHOUSE_DSN}

  timezone: America/Sao_Paulo    # the IXC server's clock, and the schedules'
  # schedule: "0 2 * * *"        # default: nightly
  # full_schedule: "0 3 * * 0"   # default: Sundays
  # webhook_url: ${WEBHOOK_URL}  # alerts: Slack, Discord, Google Chat, Teams, Telegram or JSON

  api:
    base_url: @BASE_URL@
    token: ${IXC_TOKEN}
    max_concurrency: 4           # the most requests that IXC ever gets at once
    # busy_hours: "08:00-20:00"  # while the staff work, full loads use one connection
    # A self-signed certificate? `ixc-assets check` prints the line to paste here.

  # `ixc-assets streams` lists every name that works here, and `streams NAME` explains one.
  endpoints:
    - name: clientes
      # hash: [cnpj_cpf, email]  # store a keyed hash in place of the value
    - name: contratos
      # history: true            # keep every version in contratos_history
    - name: titulos
      # A night reads what changed, and reads the open invoices again.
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
