- name: titulos
  where: ["filial_id in 1, 3"]
