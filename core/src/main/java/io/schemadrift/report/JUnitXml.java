package io.schemadrift.report;

import io.schemadrift.text.Printable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Writes tests in the XML that Ant began, and that Jenkins, GitLab and GitHub's actions read. */
final class JUnitXml {
  private static final int LINES_IN_A_MESSAGE = 3;

  /** One test. An error outranks its failures. */
  static final class Case {
    final String name;
    final List<String> failures = new ArrayList<>();
    final List<String> errors = new ArrayList<>();
    final StringBuilder details = new StringBuilder();

    Case(String name) {
      this.name = name;
    }

    boolean fails() {
      return errors.isEmpty() && !failures.isEmpty();
    }
  }

  private JUnitXml() {}

  static String write(String suite, Collection<Case> cases, List<String> notes) {
    String totals =
        attribute("name", suite)
            + attribute("tests", String.valueOf(cases.size()))
            + attribute("failures", String.valueOf(cases.stream().filter(Case::fails).count()))
            + attribute(
                "errors", String.valueOf(cases.stream().filter(c -> !c.errors.isEmpty()).count()));
    StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    xml.append("<testsuites").append(totals).append(" time=\"0\">\n");
    xml.append("  <testsuite").append(totals).append(" skipped=\"0\" time=\"0\">\n");
    for (Case test : cases) {
      String content = contentOf(test);
      xml.append("    <testcase").append(attribute("classname", suite));
      xml.append(attribute("name", test.name)).append(" time=\"0\"");
      xml.append(content.isEmpty() ? "/>\n" : ">\n      " + content + "\n    </testcase>\n");
    }
    if (!notes.isEmpty()) {
      xml.append("    ").append(element("system-out", "", String.join("\n", notes))).append('\n');
    }
    return xml.append("  </testsuite>\n</testsuites>\n").toString();
  }

  private static String contentOf(Case test) {
    String details = test.details.toString();
    if (!test.errors.isEmpty()) {
      String message = String.join("\n", test.errors);
      return element("error", problem("error", message.lines().toList()), message + "\n" + details);
    }
    if (test.fails()) {
      String text = details.isEmpty() ? String.join("\n", test.failures) : details;
      return element("failure", problem("drift", test.failures), text);
    }
    return details.isEmpty() ? "" : element("system-out", "", details);
  }

  private static String problem(String type, List<String> lines) {
    int shown = Math.min(lines.size(), LINES_IN_A_MESSAGE);
    String more = shown < lines.size() ? "; and " + (lines.size() - shown) + " more" : "";
    return attribute("message", String.join("; ", lines.subList(0, shown)) + more)
        + attribute("type", type);
  }

  private static String element(String name, String attributes, String text) {
    return "<" + name + attributes + ">" + escape(Printable.text(text)) + "</" + name + ">";
  }

  private static String attribute(String name, String value) {
    return " " + name + "=\"" + escape(Printable.line(value)).replace("\"", "&quot;") + "\"";
  }

  /** Printable text holds only two characters that XML forbids. */
  private static String escape(String printable) {
    return printable
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\uFFFE", "\\ufffe")
        .replace("\uFFFF", "\\uffff");
  }
}
