x-shared: &shared
  endpoints: [clientes, titulos, logins]

sul-net:
  <<: *shared
  api:
    base_url: https://ixc.example.com
    token: ${SUL_TOKEN}
  overrides:
    titulos: {indexes: [status]}
    logins: {enabled: false}
