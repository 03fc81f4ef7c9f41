"""How each metric is counted. Keep these in step with the assumptions in `metrics/sql/`."""

METHODS = {
    "kpi_contratos": (
        "A ativação conta na data de ativação. O cancelamento conta na data em que o acesso foi "
        "desativado ou, na falta dela, na data de cancelamento. Ativo é o contrato já ativado e "
        "ainda não cancelado, mesmo que esteja bloqueado.",
        "Churn são os cancelamentos com acesso desativado cujo motivo está marcado no IXC para "
        "contar como churn. A taxa é o churn do mês dividido pelos contratos ativos no início do mês.",
        "Pré-contratos e desistências ficam de fora. Os negativados são contados à parte, no mês da "
        "negativação. O IXC guarda só a situação atual de cada contrato, então reativar ou negativar "
        "um contrato também muda os meses anteriores.",
    ),
    "kpi_churn": (
        "Todos os contratos cancelados, pelo motivo registrado no IXC. Só contam como churn os "
        "motivos marcados para isso no IXC, e só os contratos com data de desativação do acesso.",
    ),
    "kpi_mrr": (
        "A receita mensal recorrente (MRR) é a soma das mensalidades dos contratos ativos: os "
        "produtos do plano e do contrato, menos os descontos e mais os acréscimos em vigor. É o valor "
        "contratado, antes dos impostos, e não o valor recebido.",
        "Os contratos bloqueados estão incluídos. Serviços adicionais e descontos por pagamento em "
        "dia ficam de fora. O valor é medido uma vez por dia, e um dia sem medição não pode ser "
        "recuperado depois.",
    ),
    "kpi_inadimplencia": (
        "É o saldo em aberto dos títulos vencidos, sem multa nem juros, inclusive os de contratos "
        "já cancelados. Títulos não liberados, estornados ou substituídos por uma renegociação ficam "
        "de fora. O atraso é contado em dias corridos.",
        "O valor é medido uma vez por dia, e um dia sem medição não pode ser recuperado depois. Ele "
        "costuma subir logo após os dias de vencimento.",
    ),
    "kpi_recebimentos": (
        "É o valor creditado nas baixas dos títulos a receber, na data de cada baixa. O líquido é o "
        "que o IXC registra como valor líquido recebido. Estornos e transferências entre contas "
        "ficam de fora.",
    ),
    "kpi_ordens_servico": (
        "Cada ordem finalizada conta no mês em que foi fechada. O tempo vai da abertura ao "
        "fechamento, em horas corridas, incluindo noites e fins de semana.",
        "A mediana é o tempo em que metade das ordens foi fechada. Ela vale para um assunto e um "
        "técnico em um mês. Medianas não podem ser somadas, por isso não há um tempo geral.",
    ),
}
