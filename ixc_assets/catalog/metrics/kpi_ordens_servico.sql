-- Closed service orders, by month, subject and technician.
--
-- Assumes that:
-- * an order with status F is closed, and counts in the month of its data_fechamento;
-- * its time runs from data_abertura to data_fechamento, including nights, weekends and any
--   reopening. An order that has no opening time, or that closed before it, is counted but has no time;
-- * id_tecnico is an employee (funcionarios), not a user of IXC (usuarios).

WITH closed AS NOT MATERIALIZED (
    SELECT *, extract(epoch FROM data_fechamento - data_abertura) / 3600 AS hours
    FROM {ordens_servico} o WHERE status = 'F'
)
SELECT date_trunc('month', data_fechamento)::date AS mes,
       nullif(id_assunto, 0) AS id_assunto, a.assunto,
       nullif(id_tecnico, 0) AS id_tecnico, f.funcionario AS tecnico,
       count(*) AS ordens,
       round((percentile_cont(0.5) WITHIN GROUP (ORDER BY hours) FILTER (WHERE hours >= 0))::numeric, 2)
           AS mediana_horas,
       (SELECT count(*) FROM closed WHERE data_fechamento IS NULL) AS without_data_fechamento
FROM closed
LEFT JOIN {assuntos} a ON a.id = id_assunto
LEFT JOIN {funcionarios} f ON f.id = id_tecnico
WHERE data_fechamento::date <= {today}
GROUP BY 1, 2, 3, 4, 5
