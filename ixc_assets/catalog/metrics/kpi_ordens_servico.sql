-- Closed service orders, by month, subject and technician.

SELECT date_trunc('month', data_fechamento)::date AS mes, id_assunto, assunto, id_tecnico, tecnico,
       count(*) AS ordens,
       round((percentile_cont(0.5) WITHIN GROUP (ORDER BY horas))::numeric, 2) AS mediana_horas
FROM {fato_ordens_servico} o
WHERE finalizada
GROUP BY 1, 2, 3, 4, 5
