package io.schemadrift.diff.match;

import io.schemadrift.diff.options.DiffOptions;

/**
 * What all comparisons of one run share.
 *
 * @param sameDatabaseName false if the two snapshots are of databases with different names
 */
public record DiffRun(
    DiffOptions options, Declarations declarations, Guesser guesser, boolean sameDatabaseName) {}
