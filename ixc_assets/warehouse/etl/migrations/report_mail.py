"""The tables of the report's mail, which 0004 adds."""

ADD_TABLES = """
CREATE TABLE report_recipients (
    client text NOT NULL,
    address text NOT NULL,
    first_month date NOT NULL,
    PRIMARY KEY (client, address)
);
CREATE TABLE report_deliveries (
    client text NOT NULL,
    month date NOT NULL,
    address text NOT NULL,
    sent_at timestamptz NOT NULL,
    confirmed boolean NOT NULL,
    PRIMARY KEY (client, month, address)
);
"""
