- name: ordens_servico
  keep_deleted: true
