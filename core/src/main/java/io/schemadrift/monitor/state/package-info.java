/** What a monitor knows, as plain values: its assets, its pinned baseline and its entries. */
@NullMarked
package io.schemadrift.monitor.state;

import org.jspecify.annotations.NullMarked;
