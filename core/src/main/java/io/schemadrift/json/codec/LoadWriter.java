package io.schemadrift.json.codec;

import io.schemadrift.diff.LoadCheck;
import io.schemadrift.diff.LoadProblem;
import io.schemadrift.diff.TableLoad;
import io.schemadrift.follow.Plan;
import io.schemadrift.follow.Refusal;
import io.schemadrift.follow.Step;
import io.schemadrift.json.document.JsonOutput;
import io.schemadrift.model.TableName;
import java.io.IOException;

/** The documents of a load check and of a plan. */
public final class LoadWriter {
  private LoadWriter() {}

  public static void check(JsonOutput out, LoadCheck check) throws IOException {
    out.key("fits").flag(check.fits()).key("impact").word(check.impact());
    out.key("tables").lines(check.tables(), LoadWriter::table);
    out.key("problems").lines(check.problems(), LoadWriter::problem);
  }

  private static void table(JsonOutput out, TableLoad load) throws IOException {
    name(out.startLine(), load.targetName());
    out.key("source_schema").string(load.source().name().schema());
    out.key("source_table").string(load.source().name().table()).endObject();
  }

  private static void problem(JsonOutput out, LoadProblem problem) throws IOException {
    out.startLine().key("kind").word(problem.kind()).key("impact").word(problem.impact());
    if (problem.table().isPresent()) {
      name(out, problem.table().get());
    }
    out.optionalStrings("column_path", problem.columnPath());
    out.key("reason").string(problem.reason()).endObject();
  }

  public static void plan(JsonOutput out, Plan plan) throws IOException {
    out.key("engine").string(plan.dialect().engine());
    out.key("preparations").lines(plan.preparations(), JsonOutput::string);
    out.key("steps").lines(plan.steps(), LoadWriter::step);
    out.key("refusals").lines(plan.refusals(), LoadWriter::refusal);
  }

  private static void step(JsonOutput out, Step step) throws IOException {
    name(out.startBlock().key("action").word(step.action()), step.table());
    out.key("description").string(step.description());
    out.key("statements").lines(step.statements(), JsonOutput::string).endObject();
  }

  private static void refusal(JsonOutput out, Refusal refusal) throws IOException {
    name(out.startBlock(), refusal.table());
    out.optional("column", refusal.column()).key("reason").string(refusal.reason());
    out.key("suggestion").string(refusal.suggestion()).endObject();
  }

  private static void name(JsonOutput out, TableName name) throws IOException {
    out.key("schema").string(name.schema()).key("table").string(name.table());
  }
}
