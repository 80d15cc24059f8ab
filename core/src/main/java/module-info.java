/** The schema model, the differ, consumers, reports, snapshot files, contracts and the monitor. */
@SuppressWarnings("module") // the JDBC and SQL modules are built later
module io.schemadrift.core {
  requires com.fasterxml.jackson.databind;
  requires org.slf4j;
  requires static org.jspecify;

  exports io.schemadrift.consumers;
  exports io.schemadrift.consumers.spi;
  exports io.schemadrift.diff;
  exports io.schemadrift.expect;
  exports io.schemadrift.expect.spi;
  exports io.schemadrift.fleet;
  exports io.schemadrift.follow;
  exports io.schemadrift.follow.spi;
  exports io.schemadrift.formats;
  exports io.schemadrift.json;
  exports io.schemadrift.model;
  exports io.schemadrift.monitor;
  exports io.schemadrift.monitor.spi;
  exports io.schemadrift.report;
  exports io.schemadrift.source;
  exports io.schemadrift.text;
  exports io.schemadrift.formats.gzip to
      io.schemadrift.files;
  exports io.schemadrift.formats.mapping to
      io.schemadrift.files;
  exports io.schemadrift.model.inferred to
      io.schemadrift.files;
  exports io.schemadrift.json.tree to
      io.schemadrift.jdbc;
  exports io.schemadrift.model.names to
      io.schemadrift.sql;
  exports io.schemadrift.model.rewrite to
      io.schemadrift.sql;
  exports io.schemadrift.model.sql to
      io.schemadrift.files,
      io.schemadrift.jdbc,
      io.schemadrift.sql;
  exports io.schemadrift.model.uses to
      io.schemadrift.jdbc;

  uses io.schemadrift.expect.spi.ContractFormat;
  uses io.schemadrift.follow.spi.TargetDialect;
  uses io.schemadrift.source.SnapshotSourceProvider;

  provides io.schemadrift.source.SnapshotSourceProvider with
      io.schemadrift.json.document.SnapshotFileProvider;
}
