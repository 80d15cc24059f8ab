drop schema old;
create schema fresh;
alter type state add value 'sent';
alter type spare add value 'c';
alter type address add attribute city text;
alter domain amount drop constraint amount_check;
alter domain amount add check (value > 5);
alter table types alter name type text collate "POSIX";
alter table cols drop gone, drop again, add again date, add extra boolean, alter qty type bigint, alter note set not null, alter size set default 2, alter n add generated always as identity;
alter table cols rename was to is_now;
comment on column cols.remark is 'in cents';
comment on table cols is 'all kinds';
alter table keys drop constraint fk, add constraint fk foreign key (parent) references parent on delete cascade, drop constraint positive;
alter table keys rename constraint one to single;
drop index by_a;
create index by_a on keys (a desc) where b > 0;
alter index by_c rename to on_c;
drop table dropped;
create table created (id bigint primary key);
alter table first_name rename to second_name;
drop table again;
create table again (a int);
drop table kind;
create view kind as select 1 as a;
drop table parted;
create table parted (a int, b int) partition by range (b);
alter table options replica identity full;
create or replace view big as select a, b from keys where a > 20;
alter view guarded set (check_option = local);
alter sequence counter increment 5;
alter sequence old_counter rename to new_counter;
create or replace function total(x int) returns int language sql as $$
  select x
    * 2
    + 1
$$;
drop procedure tidy;
create or replace trigger stamped before update on options for each row execute function stamp();
alter policy mine on options using (a > 1);
alter publication feed set (publish = 'insert');
create extension citext;
grant select on parent to public
