/** Words alerts for Slack and for webhooks, and posts them. */
@NullMarked
package io.schemadrift.tool.notify;

import org.jspecify.annotations.NullMarked;
