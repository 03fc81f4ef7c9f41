- name: ordens_servico
  schedule: "*/15 8-18 * * 1-6"    # every 15 minutes in working hours, Monday to Saturday
  full_schedule: "0 3 * * 0"       # Sundays at 03:00
