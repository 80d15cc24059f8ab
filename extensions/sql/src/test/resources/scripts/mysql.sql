-- What mysqldump has to write again: one of each thing that its output does in a special way.
CREATE TABLE customers (
  id int AUTO_INCREMENT PRIMARY KEY,
  email varchar(80) UNIQUE COMMENT 'It\'s; theirs',
  kind enum('shop', 'café') NOT NULL DEFAULT 'shop',
  photo blob,
  CHECK (id2 > 0),
  id2 int
);
CREATE TABLE orders (
  id bigint PRIMARY KEY,
  customer_id int,
  total decimal(10, 2),
  gross decimal(10, 2) AS (total * 1.2),
  FOREIGN KEY (customer_id) REFERENCES customers (id)
);
CREATE TABLE events (at int NOT NULL) PARTITION BY HASH (at) PARTITIONS 2; # it's a comment
CREATE VIEW shops AS SELECT c.id, o.total FROM customers c JOIN orders o ON o.customer_id = c.id;
DELIMITER $$
CREATE TRIGGER positive BEFORE INSERT ON orders FOR EACH ROW
BEGIN
  IF NEW.total < 0 THEN SET NEW.total = 0; END IF;
END$$
CREATE FUNCTION twice(n int) RETURNS int DETERMINISTIC RETURN n * 2$$
DELIMITER ;
DELIMITER //
CREATE PROCEDURE count_orders(OUT n int)
BEGIN
  SELECT count(*) INTO n FROM orders;
END //
DELIMITER ;
INSERT INTO customers (email, photo) VALUES ('O\'Hara /* ;', x'ff00fe27');
