package io.schemadrift.jdbc.connect;

import io.schemadrift.jdbc.fixtures.NeedsTrino;
import io.schemadrift.jdbc.fixtures.TrinoServer;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

@NeedsTrino
class QuietTrinoTest {
  @TestFactory
  List<DynamicTest> nothingHangs() {
    return new QuietStories("Trino", TrinoServer::newDatabase, UnaryOperator.identity())
        .timeoutSeconds(10)
        .byUrl()
        .tests();
  }
}
