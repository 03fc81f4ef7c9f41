- name: contratos
  history: true
- name: logins
  history: {columns: [ativo, id_contrato]}   # the other columns change on every reconnection
