- name: ufs
  api_endpoint: uf
  types: {id_pais: bigint}
