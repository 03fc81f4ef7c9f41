- name: titulos
  where: ["data_vencimento >= 730 days ago", "filial_id in 1, 3"]
