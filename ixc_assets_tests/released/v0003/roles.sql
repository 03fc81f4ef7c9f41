CREATE ROLE bi;
ALTER ROLE bi WITH NOSUPERUSER INHERIT NOCREATEROLE NOCREATEDB LOGIN NOREPLICATION NOBYPASSRLS;
CREATE ROLE ixc_reader_minha_empresa_2b17f015;
ALTER ROLE ixc_reader_minha_empresa_2b17f015 WITH NOSUPERUSER INHERIT NOCREATEROLE NOCREATEDB LOGIN NOREPLICATION NOBYPASSRLS;
COMMENT ON ROLE ixc_reader_minha_empresa_2b17f015 IS 'A read-only role, created by `ixc-assets reader`.';
ALTER ROLE ixc_reader_minha_empresa_2b17f015 SET default_transaction_read_only TO 'on';
