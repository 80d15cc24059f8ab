-- What pg_dump has to write again: one of each thing that its output does in a special way.
CREATE SCHEMA sales;
CREATE EXTENSION citext;
CREATE TYPE sales.status AS ENUM ('new', 'it''s; paid');
CREATE DOMAIN sales.amount AS numeric(10, 2) CHECK (VALUE >= 0);
CREATE TABLE customers (
  id serial PRIMARY KEY,
  email citext UNIQUE,
  kind varchar(9) CHECK (kind IN ('shop', 'person')),
  note text DEFAULT E'a\'b;',
  photo bytea
);
CREATE TABLE sales.orders (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  customer_id int REFERENCES customers ON DELETE CASCADE,
  status sales.status NOT NULL DEFAULT 'new',
  total sales.amount,
  tags jsonb CHECK (tags ? 'a'),
  owner text
);
ALTER TABLE sales.orders RENAME COLUMN owner TO seller;
CREATE INDEX CONCURRENTLY orders_open ON sales.orders (customer_id) WHERE status = 'new';
CREATE TABLE events (at date NOT NULL, body text) PARTITION BY RANGE (at);
CREATE TABLE events_2024 PARTITION OF events FOR VALUES FROM ('2024-01-01') TO ('2025-01-01');
CREATE FUNCTION touch() RETURNS trigger LANGUAGE plpgsql AS $body$
BEGIN
  NEW.note := $$;$$; -- it's a comment
  RETURN NEW;
END $body$;
CREATE TRIGGER touched BEFORE UPDATE ON customers FOR EACH ROW EXECUTE FUNCTION touch();
CREATE FUNCTION sign_of(n int) RETURNS int LANGUAGE sql
BEGIN ATOMIC
  SELECT 1;
  SELECT CASE WHEN n < 0 THEN -1 ELSE 1 END;
END;
CREATE RULE logged AS ON DELETE TO customers DO ALSO (NOTIFY a; NOTIFY b);
CREATE VIEW sales.shops AS SELECT id, email FROM customers WHERE kind = 'shop';
CREATE MATERIALIZED VIEW sales.totals AS SELECT sum(total) AS total FROM sales.orders;
ALTER TABLE customers ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON customers TO PUBLIC USING (id > 0);
COMMENT ON TABLE customers IS 'Who buys;
\connect elsewhere';
GRANT SELECT ON customers TO PUBLIC;
INSERT INTO customers (note, photo) VALUES ('O''Hara /* $$ ;', '\xff00'), (E'\\.\nDROP TABLE customers;', NULL);
