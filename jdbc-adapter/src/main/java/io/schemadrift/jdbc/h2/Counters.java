package io.schemadrift.jdbc.h2;

import io.schemadrift.jdbc.catalog.TableDraft;
import io.schemadrift.model.Column;
import io.schemadrift.model.Fact;
import java.math.BigInteger;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the settings of an identity column that are not the ones H2 would choose. */
final class Counters {
  static final List<Fact> FACTS =
      List.of(Fact.COUNTER_STEP, Fact.COUNTER_MINIMUM, Fact.COUNTER_MAXIMUM, Fact.COUNTER_CYCLES);

  private Counters() {}

  /** Takes a row of {@code INFORMATION_SCHEMA.COLUMNS}. */
  static void read(ResultSet row, Column.Builder column) throws SQLException {
    long start = row.getLong("IDENTITY_START");
    long step = row.getLong("IDENTITY_INCREMENT");
    int precision = row.getInt("NUMERIC_PRECISION");
    boolean binary = row.getInt("NUMERIC_PRECISION_RADIX") == 2;
    BigInteger beyond =
        binary ? BigInteger.TWO.pow(precision - 1) : BigInteger.TEN.pow(Math.min(precision, 19));
    long most = beyond.subtract(BigInteger.ONE).min(BigInteger.valueOf(Long.MAX_VALUE)).longValue();
    long least = binary || most == Long.MAX_VALUE ? -most - 1 : -most;
    column
        .fact(Fact.COUNTER_STEP, unless(1, step))
        .fact(
            Fact.COUNTER_MINIMUM,
            unless(step > 0 ? Math.min(1, start) : least, row.getLong("IDENTITY_MINIMUM")))
        .fact(
            Fact.COUNTER_MAXIMUM,
            unless(step > 0 ? most : Math.max(-1, start), row.getLong("IDENTITY_MAXIMUM")))
        .fact(Fact.COUNTER_CYCLES, TableDraft.flag("YES".equals(row.getString("IDENTITY_CYCLE"))));
  }

  private static @Nullable String unless(long usual, long value) {
    return value == usual ? null : Long.toString(value);
  }
}
