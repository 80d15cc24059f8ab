package io.schemadrift.jdbc.history;

import io.schemadrift.monitor.History;

class InMemoryHistoryTest extends HistoryContract {
  private final History history = History.inMemory();

  @Override
  History open() {
    return history;
  }
}
