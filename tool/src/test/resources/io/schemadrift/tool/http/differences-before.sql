create schema old;
create type state as enum ('new', 'paid');
create type spare as enum ('a', 'b');
create type address as (street text, zip int);
create domain amount as int check (value > 0);
create table cols (gone int, was int, again date, qty int, note text, size int default 1, n int not null, remark int);
create table types (state state, name text collate "C", amount amount, home address, stops address[]);
create table parent (id int primary key);
create table keys (parent int constraint fk references parent, a int constraint positive check (a > 0), b int constraint one unique, c int);
create index by_a on keys (a);
create index by_c on keys (c);
create table dropped (day date);
create table first_name (a int);
create table again (a int);
create table kind (a int);
create table parted (a int, b int) partition by range (a);
create table options (a int);
create view big as select a, b from keys where a > 10;
create view guarded as select a from keys;
create sequence counter;
create sequence old_counter;
create function total(x int) returns int language sql as $$
  select x
    + 1
$$;
create function stamp() returns trigger language plpgsql as $$begin return new;end$$;
create procedure tidy() language sql as 'select 1';
create trigger stamped before insert on options for each row execute function stamp();
create policy mine on options using (a > 0);
create publication feed for table parent
