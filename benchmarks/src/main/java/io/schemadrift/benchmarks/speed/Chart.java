package io.schemadrift.benchmarks.speed;

import io.schemadrift.benchmarks.measure.Figures;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** An SVG of bars on a logarithmic scale: each reader's time as a multiple of ours. */
final class Chart {
  private static final int WIDTH = 800;
  private static final int LEFT = 180;
  private static final int TOP = 64;
  private static final int ROW = 22;
  private static final int DECADE = 120;
  private static final int DECADES = 3;
  private static final double SMALLEST = 0.5;

  private final StringBuilder bars = new StringBuilder();
  private int bottom = TOP;

  void add(String title, List<Entrant> entrants, Entrant ours) {
    bottom += ROW;
    bars.append(text(16, bottom - 6, "font-weight='bold'", title));
    for (Entrant entrant :
        entrants.stream().sorted(Comparator.comparingLong(Entrant::nanos)).toList()) {
      int end = position(entrant.nanos() / (double) ours.nanos());
      String colour =
          entrant.equals(ours) ? "#0b62c4" : entrant.isUnfinished() ? "#ccd2d9" : "#8b96a3";
      bars.append(text(LEFT - 8, bottom + 15, "text-anchor='end'", entrant.name))
          .append(
              String.format(
                  Locale.ROOT,
                  "<rect x='%d' y='%d' width='%d' height='16' fill='%s'/>\n",
                  LEFT,
                  bottom + 3,
                  end - LEFT,
                  colour))
          .append(text(end + 6, bottom + 15, "", entrant.timesThatOf(ours)));
      bottom += ROW;
    }
    bottom += ROW / 2;
  }

  String svg() {
    StringBuilder svg =
        new StringBuilder(
            String.format(
                Locale.ROOT,
                "<svg xmlns='http://www.w3.org/2000/svg' width='%1$d' height='%2$d'"
                    + " viewBox='0 0 %1$d %2$d' font-family='sans-serif' font-size='13'>\n"
                    + "<rect width='%1$d' height='%2$d' fill='white'/>\n",
                WIDTH,
                bottom + ROW / 2));
    svg.append(
        text(
            16,
            26,
            "font-size='16' font-weight='bold'",
            "Time for a snapshot, as a multiple of SchemaDrift's (logarithmic; shorter is faster)"));
    for (int decade = 0; decade <= DECADES; decade++) {
      long multiple = Math.round(Math.pow(10, decade));
      int x = position((double) multiple);
      svg.append(
              String.format(
                  Locale.ROOT, "<path d='M%d %dV%d' stroke='#e3e6ea'/>\n", x, TOP - 4, bottom))
          .append(text(x, TOP - 10, "text-anchor='middle'", Figures.count(multiple) + "×"));
    }
    return svg.append(bars).append("</svg>\n").toString();
  }

  private static int position(double multiple) {
    return LEFT + (int) Math.max(2, Math.round(DECADE * Math.log10(multiple / SMALLEST)));
  }

  private static String text(int x, int y, String style, String content) {
    return String.format(
        Locale.ROOT, "<text x='%d' y='%d' fill='#1f2328' %s>%s</text>\n", x, y, style, content);
  }
}
