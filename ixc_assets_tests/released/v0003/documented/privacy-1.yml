- name: clientes
  hash: [cnpj_cpf, email]
  exclude: [nome_mae, nome_pai, data_nascimento]
