package io.schemadrift.tool.notify;

import static org.assertj.core.api.Assertions.assertThat;

import io.schemadrift.tool.Client;
import io.schemadrift.tool.PackagedTool;
import io.schemadrift.tool.Sql;
import java.io.IOException;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What only a server's own types and names can show. */
@Tag("slow")
class ServerWordingTest extends AlertStory {
  private final String name = "alerts_" + UUID.randomUUID().toString().replace("-", "");
  private String server;

  private void useDatabaseOn(String variable) {
    server = PackagedTool.serverUrl(variable);
    Sql.run(server, "create database " + name);
    database = PackagedTool.withDatabase(server, name);
  }

  @AfterEach
  void dropIt() {
    if (server != null) {
      Sql.run(server, "drop database " + name);
    }
  }

  @Test
  void oneChangeOfAnEnumOrADomainIsOneLine() throws IOException {
    useDatabaseOn("SCHEMADRIFT_POSTGRESQL_URL");
    monitor(
        "{slack: SLACK}",
        """
        create type status as enum ('new'); create type mood as enum ('new'); create domain qty int;
        create table a (s status, n qty); create table b (state status, n qty);
        create table c (s status, m mood); create table d (history status[])""");
    deploy(
            """
            alter type status add value 'paid'; alter type mood add value 'paid';
            alter domain qty add check (value > 0)""")
        .exits(0);
    assertThat(receiver.taken().get(0).text())
        .hasLineCount(4)
        .contains(
            "shop: 4 columns (public.a.s, public.b.state, public.c.s and 1 more) changed type: label paid added",
            "shop: public.c: column m changed type: label paid added",
            "shop: 2 columns (public.a.n, public.b.n) changed type");
  }

  @Test
  void anObjectIsChosenByItsNameOrByATableThatUsesIt() throws IOException {
    useDatabaseOn("SCHEMADRIFT_POSTGRESQL_URL");
    monitor(
        "{webhook: HOOK, tables: [orders, 'sales.*']}",
        """
        create schema sales; create table sales.leads (id int); create sequence sales.own;
        create sequence used; create sequence other;
        create table orders (id bigint default nextval('used'))""");
    deploy(
            """
            alter sequence used increment 2; alter sequence other increment 2;
            alter sequence sales.own increment 2; create schema hr""")
        .exits(0);
    assertThat(Client.each(receiver.taken().get(0).body().get("changes"), "object_name"))
        .containsExactlyInAnyOrder("used", "own");
  }

  @Test
  void mariaDbsDatabaseIsNamedOnce() throws IOException {
    useDatabaseOn("SCHEMADRIFT_MARIADB_URL");
    tracked = name + ".*";
    monitor("{slack: SLACK}", "create table orders (id int)");
    deploy("alter table orders add note text").exits(0);
    assertThat(receiver.taken().get(0).text())
        .containsOnlyOnce(name)
        .contains("SAFE shop: " + name + ".orders: column note added");
  }
}
