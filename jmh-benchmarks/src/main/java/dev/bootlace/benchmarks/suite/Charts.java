package dev.bootlace.benchmarks.suite;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.DoubleStream;

/** The page's two charts. Times span many powers of ten, so their axes are logarithmic. */
final class Charts {
  /** Okabe and Ito's colours, which readers who are colour-blind can tell apart. */
  private static final List<String> COLOURS =
      List.of("#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#000000");

  private Charts() {}

  /**
   * One curve.
   *
   * @param name in the legend
   * @param note under the name
   * @param millis for each value, by row count
   */
  record Curve(String name, String note, SortedMap<Integer, Double> millis) {}

  /**
   * One time.
   *
   * @param label beside it
   * @param millis for each value
   * @param ours or else a peer's
   */
  record Point(String label, double millis, boolean ours) {}

  /** Maps the powers of ten from {@code low} to {@code high} onto a span of pixels. */
  private record Axis(int low, int high, double from, double to) {
    static Axis covering(DoubleStream values, double from, double to) {
      var range = values.map(Math::log10).summaryStatistics();
      int low = (int) Math.floor(range.getMin());
      return new Axis(low, Math.max(low + 1, (int) Math.ceil(range.getMax())), from, to);
    }

    double at(double value) {
      return from + (to - from) * (Math.log10(value) - low) / (high - low);
    }
  }

  static String curves(String title, String footer, List<Curve> curves) {
    Svg svg = new Svg(470, title, footer);
    var points = curves.stream().flatMap(curve -> curve.millis().entrySet().stream()).toList();
    Axis x = Axis.covering(points.stream().mapToDouble(Map.Entry::getKey), 90, 620);
    Axis y = Axis.covering(points.stream().mapToDouble(Map.Entry::getValue), 400, 50);
    verticals(svg, x, y.to(), y.from(), "Rows in one call");
    for (int power = y.low(); power <= y.high(); power++) {
      double at = y.at(Math.pow(10, power));
      svg.line(x.from(), at, x.to(), at, Svg.GRID, 1);
      svg.text(x.from() - 8, at + 4, "end", tenTo(power) + " ms");
    }
    for (int i = 0; i < curves.size(); i++) {
      Curve curve = curves.get(i);
      String colour = COLOURS.get(i % COLOURS.size());
      Map.Entry<Integer, Double> last = null;
      for (Map.Entry<Integer, Double> point : curve.millis().entrySet()) {
        double across = x.at(point.getKey());
        double down = y.at(point.getValue());
        if (last != null) {
          svg.line(x.at(last.getKey()), y.at(last.getValue()), across, down, colour, 2);
        }
        svg.dot(across, down, colour);
        last = point;
      }
      int top = 64 + 48 * i;
      svg.line(636, top - 4, 656, top - 4, colour, 3);
      svg.text(664, top, "start", curve.name());
      svg.text(664, top + 16, "start", curve.note());
    }
    return svg.toString();
  }

  /** Dots, since a bar has no foot on a logarithmic axis. */
  static String dots(String title, String footer, List<Point> points) {
    int bottom = 50 + 24 * points.size();
    Svg svg = new Svg(bottom + 70, title, footer);
    Axis x = Axis.covering(points.stream().mapToDouble(Point::millis), 350, 790);
    verticals(svg, x, 44, bottom, "Milliseconds for each value");
    for (int i = 0; i < points.size(); i++) {
      Point point = points.get(i);
      int down = 60 + 24 * i;
      svg.text(x.from() - 10, down + 4, "end", point.label());
      svg.line(x.from(), down, x.at(point.millis()), down, Svg.GRID, 1);
      svg.dot(x.at(point.millis()), down, COLOURS.get(point.ours() ? 0 : 1));
      svg.text(x.at(point.millis()) + 8, down + 4, "start", Table.number(point.millis()));
    }
    return svg.toString();
  }

  private static void verticals(Svg svg, Axis x, double top, double bottom, String name) {
    for (int power = x.low(); power <= x.high(); power++) {
      double at = x.at(Math.pow(10, power));
      svg.line(at, top, at, bottom, Svg.GRID, 1);
      svg.text(at, bottom + 18, "middle", tenTo(power));
    }
    svg.text((x.from() + x.to()) / 2, bottom + 38, "middle", name);
  }

  private static String tenTo(int power) {
    return BigDecimal.ONE.scaleByPowerOfTen(power).toPlainString();
  }
}
