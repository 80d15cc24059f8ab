package io.schemadrift.tool;

import io.schemadrift.tool.connect.Environment;

/** What one run of the tool takes from its process. */
record Invocation(Environment environment, Terminal terminal) {}
