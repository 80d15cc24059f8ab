package io.schemadrift.jdbc.upgrade;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** The released library, loaded beside this one from the jars that scripts/check-api leaves. */
final class Release extends URLClassLoader {
  static final String VARIABLE = "SCHEMADRIFT_RELEASED_JARS";
  static final Optional<Release> LOADED =
      Optional.ofNullable(System.getenv(VARIABLE)).map(Path::of).map(Release::new);

  private Release(Path jars) {
    super(
        new URL[] {
          url(jars.resolve("schemadrift-core.jar")),
          url(jars.resolve("schemadrift-jdbc.jar")),
          ReleasedProgram.class.getProtectionDomain().getCodeSource().getLocation()
        },
        new AllButThisLibrary());
  }

  private static URL url(Path jar) {
    try {
      return jar.toRealPath().toUri().toURL();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Calls a method of {@link ReleasedProgram} on the release's classes. */
  Object call(String method, Object... arguments) throws ReflectiveOperationException {
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(this);
    try {
      return Arrays.stream(loadClass(ReleasedProgram.class.getName()).getMethods())
          .filter(candidate -> candidate.getName().equals(method))
          .findFirst()
          .orElseThrow()
          .invoke(null, arguments);
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }
  }

  /** Shares the drivers and Jackson, and neither this library's classes nor its services. */
  private static final class AllButThisLibrary extends ClassLoader {
    AllButThisLibrary() {
      super(getPlatformClassLoader());
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (name.startsWith("io.schemadrift.")) {
        throw new ClassNotFoundException(name);
      }
      return Release.class.getClassLoader().loadClass(name);
    }
  }
}
