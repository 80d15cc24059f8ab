package io.schemadrift.tool.http;

import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A test of the page in a browser, whose tab closes before the server stops. */
@Tag("slow")
abstract class PageStory {
  static final String SHOP =
      """
      create table customers (id bigint primary key, email varchar(80), fax varchar(20));
      create table products (sku varchar(12) primary key);
      create table orders (id bigint primary key, customer_id bigint not null, price numeric(12,2) not null, qty int default 1 not null)""";

  @RegisterExtension
  @Order(1)
  final Site site = new Site();

  @RegisterExtension
  @Order(2)
  final Browser browser = new Browser();
}
