DROP INDEX orders_by_time;

ALTER TABLE orders DROP COLUMN note;
