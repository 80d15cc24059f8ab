-- The tables share column names, and a name has the same type wherever it stands.
CREATE TABLE customers (id int, name varchar(40), email varchar(40), region_id int, status varchar(40), created date, score int);
CREATE TABLE orders (id int, customer_id int, status varchar(40), total int, created date, note varchar(40));
CREATE TABLE items (order_id int, product_id int, qty int, price int, note varchar(40));
CREATE TABLE products (id int, name varchar(40), price int, category varchar(40), "Stock Level" int);
CREATE TABLE regions (region_id int, name varchar(40), parent_id int);
CREATE TABLE payments (order_id int, total int, paid date, year int, start date);
CREATE TABLE archive (id int, customer_id int, status varchar(40), total int, created date, note varchar(40));
