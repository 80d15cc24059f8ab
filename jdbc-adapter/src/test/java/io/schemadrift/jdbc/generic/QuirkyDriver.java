package io.schemadrift.jdbc.generic;

import io.schemadrift.jdbc.fixtures.Interceptor;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;

/** Gives a real connection the faults of a warehouse's driver. */
final class QuirkyDriver {
  private QuirkyDriver() {}

  /** Stands between the reader and each call on the connection, its metadata or their results. */
  interface Quirk {
    Object answer(String method, Object[] arguments, Interceptor.RealCall real) throws Throwable;
  }

  static Connection wrap(Connection connection, Quirk quirk) {
    return (Connection) proxy(Connection.class, connection, quirk);
  }

  private static Object proxy(Class<?> type, Object target, Quirk quirk) {
    return Interceptor.wrap(
        type,
        target,
        (method, arguments, real) -> {
          Object result = quirk.answer(method.getName(), arguments, real);
          Class<?> returned = method.getReturnType();
          boolean followed = returned == DatabaseMetaData.class || returned == ResultSet.class;
          return followed && result != null ? proxy(returned, result, quirk) : result;
        });
  }
}
