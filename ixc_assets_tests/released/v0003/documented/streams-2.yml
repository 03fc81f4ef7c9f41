- name: clientes
  stream: my_streams:ClienteStream
  max_dead_letters: 10
