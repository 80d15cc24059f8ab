package io.schemadrift.report;

import static io.schemadrift.report.MarkdownReport.escape;

import io.schemadrift.diff.LoadCheck;
import io.schemadrift.diff.LoadProblem;
import io.schemadrift.follow.Plan;
import io.schemadrift.model.TableName;
import java.util.Comparator;
import java.util.regex.Pattern;

/**
 * A load check or a plan as GitHub-flavoured Markdown. As plain text, they are {@link
 * LoadCheck#toString} and {@link Plan#sql}.
 */
public final class LoadReport {
  private static final Pattern BACKTICKS = Pattern.compile("`+");

  private LoadReport() {}

  /** A table of the problems, worst first. */
  public static String markdown(LoadCheck check) {
    if (check.problems().isEmpty()) {
      return "**" + check + "**\n";
    }
    StringBuilder text =
        new StringBuilder("| Table | Column | Impact | Why |\n|---|---|---|---|\n");
    check.problems().stream()
        .sorted(Comparator.comparing(LoadProblem::impact).reversed())
        .map(
            problem ->
                ImpactMarkdown.row(
                    escape(problem.table().map(TableName::toString).orElse("")),
                    escape(String.join(".", problem.columnPath())),
                    ImpactMarkdown.cell(problem.impact()),
                    escape(problem.reason())))
        .forEach(text::append);
    return text.toString();
  }

  /** The plan's script as a block of code. */
  public static String markdown(Plan plan) {
    String sql = plan.sql();
    int longest =
        BACKTICKS.matcher(sql).results().mapToInt(run -> run.group().length()).max().orElse(0);
    String fence = "`".repeat(Math.max(3, longest + 1));
    return fence + "sql\n" + sql + fence + "\n";
  }
}
