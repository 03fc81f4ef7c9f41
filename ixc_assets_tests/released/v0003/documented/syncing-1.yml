- name: titulos
  recheck: ["status in A, P"]
