package io.schemadrift.json.tree;

/**
 * A document is malformed or says something wrong. Each public reader puts this in its own words.
 */
public final class BadJson extends RuntimeException {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_PROBLEM = 400;

  private final transient Node node;
  private final String line;

  BadJson(Node node, String line, String problem) {
    super(Node.shortened(problem, LONGEST_PROBLEM));
    this.node = node;
    this.line = line;
  }

  /** The value that is at fault. */
  public Node node() {
    return node;
  }

  /** Such as {@code line 3, column 9} if the parser found the fault, and otherwise empty. */
  public String line() {
    return line;
  }

  /** Such as {@code line 3, column 9, at tables[0].name: the problem}. */
  public String withPlace() {
    String path = node.path().replaceFirst("^\\$\\.?", "");
    String place = path.isEmpty() ? line : (line.isEmpty() ? "" : line + ", ") + "at " + path;
    return (place.isEmpty() ? "" : place + ": ") + getMessage();
  }
}
