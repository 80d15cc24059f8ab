package io.schemadrift.tool.process;

import io.schemadrift.tool.connect.Environment;

/** What one run of the tool takes from its process. */
public record Invocation(Environment environment, Terminal terminal) {}
