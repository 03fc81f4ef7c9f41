# Write one block for each client (one ISP). `ixc-assets init --client NAME` adds another.
# ${NAME} is read from the environment, or from the .env file in this folder.
@CLIENT@:
  # Without this line, rows go to a local PostgreSQL. `ixc-assets reader` gives a BI tool access.
  # postgres_dsn: ${WAREHOUSE_DSN}

  timezone: America/Sao_Paulo    # the time zone of the IXC server, also used by the schedules
  # schedule: "0 2 * * *"        # reads the changes; by default, every night
  # full_schedule: "0 3 * * 0"   # reads every row; by default, every Sunday
  metrics: true                  # churn, MRR, overdue debt and more, in the tables kpi_*
  # webhook_url: ${WEBHOOK_URL}  # alerts: Slack, Discord, Google Chat, Teams, Telegram or JSON
  # heartbeat_url: ${HEARTBEAT_URL}  # so that Healthchecks.io or Uptime Kuma can tell you if Dagster stops

  # display_name: Minha Empresa Fibra  # the ISP's name in the report
  # report:                      # mails last month's report on day 3
  #   to: [dono@example.com]
  #   copy_to: [consultoria@example.com]
  #   from: relatorios@example.com
  #   smtp_url: ${SMTP_URL}      # smtp://user:password@host:587

  api:
    base_url: @BASE_URL@
    token: ${IXC_TOKEN}
    max_concurrency: 4           # the maximum number of simultaneous requests to IXC
    # busy_hours: "08:00-20:00"  # during these hours, a full run uses only one connection
    # allowed_hours: "22:00-06:00"  # if the token works only during these hours
    # If the certificate is self-signed, `ixc-assets check` prints a line to paste here.

  # With a read-only user on IXC's database, loads take minutes and every value is proved each night.
  mariadb:
    dsn: ${IXC_DSN}            # mariadb://user:password@host:3306/ixcprovedor

  # `ixc-assets streams` lists the names that you can use here.
  # `ixc-assets streams NAME` describes the columns of one stream.
  endpoints:
    - name: clientes
      # hash: [cnpj_cpf, email]  # store a keyed hash instead of the value
    - name: contratos
      # history: true            # keep every version in contratos_history
    - name: titulos
      # Each night, the run reads the changed invoices and all the open ones.
    - name: ordens_servico
      # schedule: "*/30 * * * *" # sync this table every 30 minutes
    - name: atendimentos
      # schedule: "*/30 * * * *"
    - name: logins
    - name: planos
    - name: assuntos
    - name: setores
    - name: filiais
    - name: cidades
    - name: estados
    # The metrics also read these.
    - name: motivos_cancelamento
    - name: planos_produtos
    - name: contratos_descontos
    - name: contratos_acrescimos
    - name: contratos_servicos
    - name: recebimentos
    - name: funcionarios
      fields: [funcionario, filial_id]  # the names, without salaries or documents
    - name: vendedores
      fields: [nome]
