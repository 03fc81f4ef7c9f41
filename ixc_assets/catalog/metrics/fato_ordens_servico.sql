-- Each service order, with its time and whether it is a repeat visit.
--
-- Assumes that:
-- * an order with status F is closed, on its data_fechamento;
-- * its time runs from data_abertura to data_fechamento, including nights, weekends and any
--   reopening. An order that has no opening time, or that closed before it, has no time;
-- * it is on time within its subject's meta_horas_abertura, if that is above zero;
-- * an order with tipo E is work on the ISP's own network, and has no customer;
-- * id_tecnico is an employee (funcionarios), not a user of IXC (usuarios).

WITH orders AS (
    SELECT *, (status = 'F' AND data_fechamento::date <= {today}) IS TRUE AS is_closed,
           CASE WHEN tipo IS DISTINCT FROM 'E' THEN nullif(id_cliente, 0) END AS customer
    FROM {ordens_servico} o
), openings AS (
    -- A join of each order with the customer's others would be slow for a customer with thousands.
    SELECT id, is_opening, moment::date - (max(moment) FILTER (WHERE NOT is_opening)
               OVER (PARTITION BY customer, id_assunto ORDER BY moment))::date AS days_since_a_close
    FROM orders, LATERAL (VALUES
        (true, data_abertura),
        -- After its own opening, so that no order repeats itself.
        (false, CASE WHEN is_closed THEN greatest(data_fechamento, data_abertura + interval '1 ms') END)
    ) event (is_opening, moment)
    WHERE customer IS NOT NULL AND id_assunto <> 0 AND moment IS NOT NULL
)
SELECT o.id,
       CASE WHEN status IS NULL THEN 'Situação desconhecida'
            WHEN status <> 'F' THEN 'Aberta'
            WHEN is_closed THEN 'Finalizada'
            WHEN data_fechamento IS NULL THEN 'Sem data de fechamento' ELSE 'Data futura' END AS situacao,
       is_closed AS finalizada, customer AS id_cliente,
       nullif(id_filial, 0) AS id_filial, coalesce(f.fantasia, f.razao) AS filial,
       nullif(id_cidade, 0) AS id_cidade, city.nome AS cidade, e.sigla AS uf,
       nullif(id_assunto, 0) AS id_assunto, a.assunto,
       nullif(id_tecnico, 0) AS id_tecnico, t.funcionario AS tecnico,
       data_abertura, CASE status WHEN 'F' THEN data_fechamento END AS data_fechamento,
       round(hours, 4) AS horas, hours <= nullif(a.meta_horas_abertura, 0) AS no_prazo,
       (days_since_a_close <= 30) IS TRUE AS retorno
FROM orders o
CROSS JOIN LATERAL (
    SELECT CASE WHEN is_closed AND data_fechamento >= data_abertura
                THEN extract(epoch FROM data_fechamento - data_abertura) / 3600 END AS hours
) duration
LEFT JOIN openings ON openings.id = o.id AND is_opening
LEFT JOIN {assuntos} a ON a.id = id_assunto
LEFT JOIN {funcionarios} t ON t.id = id_tecnico
LEFT JOIN {filiais} f ON f.id = id_filial
LEFT JOIN {cidades} city ON city.id = id_cidade
LEFT JOIN {estados} e ON e.id = city.uf
