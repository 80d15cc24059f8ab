/** Reads dbt's files and the Open Data Contract Standard as contracts. */
module io.schemadrift.contracts {
  requires transitive io.schemadrift.core;
  requires com.fasterxml.jackson.core;
  requires org.yaml.snakeyaml;
  requires static org.jspecify;

  exports io.schemadrift.contracts;

  provides io.schemadrift.expect.spi.ContractFormat with
      io.schemadrift.contracts.dbt.ManifestFormat,
      io.schemadrift.contracts.odcs.OdcsFormat,
      io.schemadrift.contracts.dbt.PropertiesFormat;
}
