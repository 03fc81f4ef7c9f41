minha-empresa:
  postgres_dsn: ${WAREHOUSE_DSN}
  timezone: America/Sao_Paulo       # o fuso horário do servidor do IXC
  api:
    base_url: https://ixc.example.com
    token: ${IXC_TOKEN}
    max_concurrency: 4              # máximo de requisições simultâneas ao IXC
    busy_hours: "08:00-20:00"       # no expediente, as cargas completas usam uma só conexão
  endpoints:
    - name: clientes
      hash: [cnpj_cpf, email]       # LGPD: guarda um hash; exige IXC_ASSETS_HASH_KEY no .env
    - name: contratos
      history: true                 # guarda cada versão em contratos_history
    - name: titulos
    - name: ordens_servico
      schedule: "*/30 * * * *"      # sincroniza a cada 30 minutos
