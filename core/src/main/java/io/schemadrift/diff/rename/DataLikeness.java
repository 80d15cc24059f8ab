package io.schemadrift.diff.rename;

import io.schemadrift.model.Column;
import io.schemadrift.model.ColumnProfile;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;

/** What two profiles say about whether a column still holds the same data. */
enum DataLikeness {
  LIKE,
  SHIFTED,
  UNCLEAR;

  private static final int FEWEST_ROWS = 3;
  private static final double SHARE_TOLERANCE = 0.1;
  private static final double LOG_LENGTH_TOLERANCE = 0.15;
  private static final double MAGNITUDE_TOLERANCE = 0.25;

  /** Up to one tolerance is alike, and from this many on the data is other data. */
  private static final double SHIFT = 2;

  static DataLikeness of(Column before, Column after) {
    ColumnProfile was = before.profile().orElse(null);
    ColumnProfile is = after.profile().orElse(null);
    if (was == null || is == null || Math.min(was.rows(), is.rows()) < FEWEST_ROWS) {
      return UNCLEAR;
    }
    double noise = 1 + 3 / Math.sqrt((double) Math.min(was.rows(), is.rows()));
    double ofNulls = Math.abs(was.nullShare() - is.nullShare()) / SHARE_TOLERANCE / noise;
    double ofValues =
        Math.max(
                distance(was.distinctShare(), is.distinctShare(), share -> share) / SHARE_TOLERANCE,
                Math.max(
                    distance(was.meanLength(), is.meanLength(), Math::log1p) / LOG_LENGTH_TOLERANCE,
                    distance(was.magnitude(), is.magnitude(), digits -> digits)
                        / MAGNITUDE_TOLERANCE))
            / noise;
    // In a table that has grown much, the same column has other shares and larger ids.
    boolean likeSamples = Math.max(was.rows(), is.rows()) <= 1.25 * Math.min(was.rows(), is.rows());
    boolean emptied = was.nullShare() < 0.5 && is.nullShare() == 1;
    if (emptied || (likeSamples && Math.max(ofNulls, ofValues) >= SHIFT)) {
      return SHIFTED;
    }
    return was.nullShare() < 1 && is.nullShare() < 1 && Math.max(ofNulls, ofValues) <= 1
        ? LIKE
        : UNCLEAR;
  }

  private static double distance(
      OptionalDouble before, OptionalDouble after, DoubleUnaryOperator scale) {
    return before.isPresent() && after.isPresent()
        ? Math.abs(
            scale.applyAsDouble(before.getAsDouble()) - scale.applyAsDouble(after.getAsDouble()))
        : 0;
  }
}
