package io.schemadrift.monitor.delivery;

import java.util.concurrent.ThreadFactory;

/** Makes a monitor's threads, which never keep the JVM alive. */
public final class Daemons {
  private Daemons() {}

  public static ThreadFactory named(String name) {
    return task -> {
      Thread thread = new Thread(task, "schemadrift-" + name);
      thread.setDaemon(true);
      return thread;
    };
  }
}
