package io.schemadrift.expect;

import io.schemadrift.expect.contracts.ContractDocument;
import io.schemadrift.expect.contracts.VerdictDocuments;
import io.schemadrift.json.document.JsonFormat;
import io.schemadrift.source.SnapshotException;
import java.io.InputStream;
import java.nio.file.Path;

/**
 * The versioned JSON form of a contract, which people edit by hand. Every method throws {@link
 * SnapshotException}, with the cause and the place, if it cannot read or write the whole document.
 * Files are written in UTF-8, and read in UTF-8, UTF-16 or UTF-32.
 */
public final class ContractJson {
  static final JsonFormat<ExpectedSchema> FORMAT = ContractDocument.ONE;

  private ContractJson() {}

  /** Reads a contract from JSON text. */
  public static ExpectedSchema read(String json) {
    return FORMAT.read(json);
  }

  /** Reads a contract file. */
  public static ExpectedSchema read(Path file) {
    return FORMAT.read(file);
  }

  /** Reads a contract from all the rest of a stream, which is left open. */
  public static ExpectedSchema read(InputStream in) {
    return FORMAT.read(in);
  }

  /** The contract as JSON text. */
  public static String write(ExpectedSchema contract) {
    return FORMAT.write(contract);
  }

  /**
   * Many contracts as the JSON text of one file, which {@link Contracts#read} reads.
   *
   * @throws IllegalArgumentException if one of them names no table
   */
  public static String writeAll(Contracts contracts) {
    if (contracts.list().stream().anyMatch(contract -> contract.table().isEmpty())) {
      throw new IllegalArgumentException("A contract in a list needs a table");
    }
    return ContractDocument.MANY.write(contracts.list());
  }

  /** Writes a contract file atomically. After a failure, an existing file is as it was. */
  public static void write(ExpectedSchema contract, Path file) {
    FORMAT.write(contract, file);
  }

  /** Each table's violations, as JSON text for programs. Nothing reads it back. */
  public static String write(ContractResult result) {
    return VerdictDocuments.of(result.tables(), result.namesTables());
  }

  /** Each change with its impact on both audiences, as JSON text. Nothing reads it back. */
  public static String write(ContractDiff diff) {
    return VerdictDocuments.of(diff);
  }
}
