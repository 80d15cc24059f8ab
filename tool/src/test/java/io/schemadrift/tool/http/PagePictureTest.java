package io.schemadrift.tool.http;

import io.schemadrift.jdbc.JdbcSource;
import io.schemadrift.monitor.Monitor;
import io.schemadrift.sql.SqlConsumers;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A month in a shop, on a set clock. {@code -Dpicture=FILE} saves it, as the manual shows it. */
class PagePictureTest extends PageStory {
  private static final Instant NOW = Instant.parse("2026-03-18T14:30:00Z");

  private volatile Instant time = NOW.minus(Duration.ofDays(30));

  private void change(int hoursAgo, String monitor, String ddl) {
    time = NOW.minus(Duration.ofHours(hoursAgo)).minus(Duration.ofMinutes(5 + hoursAgo * 7L % 50));
    site.change(monitor, ddl);
  }

  /** The database has a throwaway name, which the picture should not show. */
  private Monitor.Builder monitor(String name, String url) {
    return Monitor.builder(
            name, scope -> JdbcSource.of(url).snapshot(scope).toBuilder().database("prod").build())
        .clock(((InstantSource) () -> time).withZone(ZoneOffset.UTC));
  }

  private void liveThroughAMonth() {
    Monitor shop =
        site.watchAt(
            site.postgresql(),
            """
            create type order_state as enum ('new', 'paid', 'shipped');
            create table customers (id bigint primary key, email varchar(80), name text, fax text);
            create table addresses (id bigint primary key, customer_id bigint, city text, zip int);
            create table products (sku text primary key, title text not null, weight int);
            create table stock (sku text, depot text, units int);
            create table categories (id int primary key, title text);
            create table shipments (id bigint primary key, order_id bigint, carrier text);
            create table returns (id bigint primary key, order_id bigint, reason text);
            create table suppliers (id int primary key, name text);
            create table wishlists (customer_id bigint, sku text);
            create table carts (id bigint primary key, customer_id bigint);
            create table orders (id bigint primary key, customer_id bigint not null references customers, state order_state not null, total numeric(10,2) not null, currency char(3) not null, placed_at timestamptz not null, shipped_at timestamptz, note text);
            create table order_items (order_id bigint references orders, sku text, qty int)""",
            url ->
                monitor("shop", url)
                    .consumers(
                        before ->
                            SqlConsumers.builder(before)
                                .statement(
                                    "daily_revenue",
                                    "select date(placed_at), sum(total) from orders group by 1")
                                .statement("finance_export", "select * from orders")
                                .statement("newsletter", "select email, name from customers")
                                .build()));
    Monitor billing =
        site.watchAt(
            site.postgresql(),
            """
            create table invoices (id bigint primary key, order_id bigint, net numeric(10,2));
            create table payments (id int primary key, invoice_id bigint, method text);
            create table tax_rates (country char(2), rate numeric(4,2))""",
            url -> monitor("billing", url));
    change(650, "shop", "alter table products add brand text, add ean text");
    change(625, "billing", "alter table invoices add due_on date");
    change(
        530,
        "shop",
        "alter table addresses alter zip type text, add country char(2), add region text");
    change(505, "shop", "create index on carts (customer_id)");
    change(
        460,
        "billing",
        "alter table payments alter id type bigint, add fee int; create table refunds (id int)");
    change(
        360,
        "shop",
        "alter table customers add phone text, add locale text, alter email set not null; alter table stock alter units type bigint; create index on stock (sku)");
    change(335, "shop", "alter table products alter weight type bigint, add colour text");
    change(290, "billing", "alter table invoices add pdf_url text");
    change(
        195,
        "shop",
        "create table reviews (sku text, stars int); alter table carts add coupon text");
    change(
        170,
        "billing",
        "alter table tax_rates drop rate, add basis_points int; alter table payments add unique (invoice_id)");
    change(125, "shop", "alter table order_items alter qty type bigint");
    change(28, "shop", "alter table customers drop fax; create index on orders (placed_at)");
    change(22, "billing", "alter table invoices add vat_id varchar(14)");
    change(4, "shop", "alter type order_state add value 'refunded'");
    change(
        1,
        "shop",
        "alter table orders rename total to total_gross; create table gift_cards (code text)");
    time = NOW.minus(Duration.ofMinutes(2));
    shop.refresh();
    billing.refresh();
  }

  @Test
  void showsAShop() throws IOException {
    liveThroughAMonth();
    browser
        .driver()
        .executeCdpCommand(
            "Page.addScriptToEvaluateOnNewDocument",
            Map.of("source", "Date.now = () => " + NOW.toEpochMilli()));
    browser.signIn(site.serve());
    browser.expect("#change h2", "column total renamed to total_gross");
    browser.expect(".consumers .name", "daily_revenue", "finance_export");
    browser.expect("#summary dd", "18", "13", "4", "7");
    browser.await("document.querySelectorAll('.bar[title]').length === 13");
    if (System.getProperty("picture") != null) {
      browser.save(Path.of(System.getProperty("picture")));
    }
  }
}
