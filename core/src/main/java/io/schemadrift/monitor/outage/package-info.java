/** Notices scans that fail or hang, and tells each listener once. */
@NullMarked
package io.schemadrift.monitor.outage;

import org.jspecify.annotations.NullMarked;
