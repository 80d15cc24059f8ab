package io.schemadrift.diff.options;

import io.schemadrift.model.TablePattern;
import io.schemadrift.model.names.Glob;

/** The columns, by dotted path, of the tables that match a pattern. */
public record ColumnPattern(TablePattern tables, Glob column) {}
