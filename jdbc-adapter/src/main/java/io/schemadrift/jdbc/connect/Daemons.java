package io.schemadrift.jdbc.connect;

/** Starts the short-lived threads that a snapshot needs to keep its deadline. */
final class Daemons {
  private Daemons() {}

  static void start(String purpose, Runnable task) {
    Thread thread = new Thread(task, "schemadrift-" + purpose);
    thread.setDaemon(true);
    thread.start();
  }
}
