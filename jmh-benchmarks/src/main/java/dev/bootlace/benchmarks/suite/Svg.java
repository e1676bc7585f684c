package dev.bootlace.benchmarks.suite;

import java.util.Locale;

/** A drawing on white, so that it reads on dark pages too. Its text stays text. */
final class Svg {
  static final int WIDTH = 860;
  static final String INK = "#222222";
  static final String GRID = "#dddddd";

  private final StringBuilder body = new StringBuilder();
  private final int height;

  Svg(int height, String title, String footer) {
    this.height = height;
    body.append("<title>").append(escaped(title)).append("</title>\n");
    box(0, 0, WIDTH, height, "white");
    add("<text x='16' y='26' font-size='16' font-weight='bold'>%s</text>", escaped(title));
    add(
        "<text x='16' y='%d' font-size='11' fill='#555555'>%s</text>",
        height - 10, escaped(footer));
  }

  /** The anchor is start, middle or end. */
  void text(double x, double y, String anchor, String text) {
    add("<text x='%.1f' y='%.1f' text-anchor='%s'>%s</text>", x, y, anchor, escaped(text));
  }

  void line(double x1, double y1, double x2, double y2, String colour, int width) {
    add(
        "<path d='M%.1f %.1fL%.1f %.1f' stroke='%s' stroke-width='%d'/>",
        x1, y1, x2, y2, colour, width);
  }

  void dot(double x, double y, String colour) {
    add("<circle cx='%.1f' cy='%.1f' r='3.5' fill='%s'/>", x, y, colour);
  }

  void box(double x, double y, double wide, double high, String colour) {
    add("<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='%s'/>", x, y, wide, high, colour);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void add(String format, Object... values) {
    body.append(String.format(Locale.ROOT, format, values)).append('\n');
  }

  private static String escaped(String text) {
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
  }

  @Override
  public String toString() {
    return String.format(
            Locale.ROOT,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%1$d' height='%2$d' viewBox='0 0 %1$d %2$d'"
                + " font-family='sans-serif' font-size='12' fill='%3$s'>",
            WIDTH,
            height,
            INK)
        + "\n"
        + body
        + "</svg>\n";
  }
}
