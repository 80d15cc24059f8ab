package io.schemadrift.tool.http;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javalin.http.HttpResponseException;
import io.schemadrift.monitor.HistoryException;
import io.schemadrift.monitor.ScanException;
import io.schemadrift.monitor.TablesVanishedException;
import io.schemadrift.monitor.TooManyRefreshesException;
import io.schemadrift.text.Secrets;
import io.schemadrift.tool.text.Json;
import io.schemadrift.tool.text.ToolException;
import java.util.NoSuchElementException;

/** A refusal, as a status, a code for programs and a message for people. */
final class ApiError extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;
  private final String code;

  ApiError(int status, String code, String message) {
    super(message);
    this.status = status;
    this.code = code;
  }

  static ApiError of(Throwable failure) {
    if (failure instanceof ApiError error) {
      return error;
    }
    if (failure instanceof HttpResponseException refusal) {
      return ofStatus(refusal.getStatus());
    }
    String message = ToolException.describe(failure);
    if (failure instanceof IllegalArgumentException) {
      return new ApiError(400, "bad_request", message);
    }
    if (failure instanceof NoSuchElementException) {
      return new ApiError(404, "unknown_asset", message);
    }
    if (failure instanceof TablesVanishedException) {
      return new ApiError(409, "tables_vanished", message);
    }
    if (failure instanceof TooManyRefreshesException) {
      return new ApiError(429, "too_many_refreshes", message);
    }
    if (failure instanceof ScanException) {
      return new ApiError(503, "scan_failed", message);
    }
    return failure instanceof HistoryException
        ? new ApiError(503, "history_unavailable", message)
        : ofStatus(500);
  }

  static ApiError ofStatus(int status) {
    return switch (status) {
      case 404 -> new ApiError(status, "not_found", "There is no such route");
      case 405 -> new ApiError(status, "method_not_allowed", "This route takes another method");
      case 413, 414, 431 -> new ApiError(status, "too_large", "The request is too large");
      case 500 ->
          new ApiError(status, "internal_error", "The server failed. Its log has the cause");
      default -> new ApiError(status, "bad_request", "The request or its URL is malformed");
    };
  }

  int status() {
    return status;
  }

  ObjectNode toJson(Secrets secrets) {
    return Json.object()
        .put("code", code)
        .put("message", secrets.hide(String.valueOf(getMessage())));
  }

  String toBody(Secrets secrets) {
    return Json.compact(Json.object().set("error", toJson(secrets)));
  }
}
