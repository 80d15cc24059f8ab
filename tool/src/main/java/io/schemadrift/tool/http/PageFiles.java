package io.schemadrift.tool.http;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.InputStream;
import java.util.Map;

/** Serves the page's files from the jar. */
final class PageFiles {
  private static final Map<String, String> TYPES =
      Map.of(
          "html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

  private PageFiles() {}

  static void addTo(RoutesConfig routes) {
    routes.get("/", request -> send("index.html", request));
    for (String name : new String[] {"page.css", "page.js", "icon.svg"}) {
      routes.get("/" + name, request -> send(name, request));
    }
    routes.get("/page/{name}", request -> send("page/" + request.pathParam("name"), request));
  }

  private static void send(String name, Context request) {
    // The pattern keeps a request from naming any other file of the jar.
    InputStream content =
        name.matches("(page/)?[a-z-]+\\.(html|css|js|svg)")
            ? PageFiles.class.getResourceAsStream(name)
            : null;
    if (content == null) {
      throw ApiError.ofStatus(404);
    }
    request
        .contentType(TYPES.get(name.substring(name.indexOf('.') + 1)) + "; charset=utf-8")
        .result(content);
  }
}
