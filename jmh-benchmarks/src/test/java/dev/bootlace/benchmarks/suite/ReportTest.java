package dev.bootlace.benchmarks.suite;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootlace.Parameters;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Document;
import org.w3c.dom.Element;

class ReportTest {
  @Test
  void aRowHasItsSetsSafetyAndLeavesAnAbsentPeerBlank() {
    Table table = Table.compared(Table.SAFETY, "ms");
    Parameters set = Parameters.named("gates");
    table.row(set, 2.5, Table.against(new Peers.Figure("peer", 12345, -64.3), 2.5));
    table.row(set, 0.00012345, Table.against(Peers.Figure.NONE, 1));
    assertThat(table.toString().lines().skip(2))
        .containsExactly(
            "| 128 | 2^-135 | 2.5 | peer | 2^-64 | 12300 | 4940 |",
            "| 128 | 2^-135 | 0.000123 | | | | |");
    assertThatThrownBy(() -> table.row(1)).hasMessageContaining("7 columns");
  }

  @Test
  void aTableReplacesOnlyItsOwnPlace(@TempDir Path folder) throws Exception {
    String text =
        "a\r\n<!-- x -->\r\nold\r\n<!-- end -->\r\n<!-- y -->\r\nkept\r\n<!-- end -->\r\n";
    Page page = new Page(Files.writeString(folder.resolve("in.md"), text), folder, "CPU");
    page.put("x", new Table("first"));
    page.put("x", new Table("second"));
    assertThat(folder.resolve("performance.md"))
        .hasContent(
            "a\n<!-- x -->\n\n| second |\n|---|\n\n*CPU*\n<!-- end -->\n<!-- y -->\nkept\n<!-- end -->\n");
    assertThatThrownBy(() -> page.put("z", new Table("h"))).hasMessageContaining("table z");
  }

  @Test
  void aChartIsLogarithmicAndItsLabelsStayText() throws Exception {
    var millis = new TreeMap<>(Map.of(1, 100.0, 10, 10.0, 100, 1.0));
    String svg = Charts.curves("t", "<&>", List.of(new Charts.Curve("a<b", "%s", millis)));
    Document chart =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(svg.getBytes(UTF_8)));
    assertThat(chart.getDocumentElement().getTextContent()).contains("<&>", "a<b", "%s");
    assertThat(
            IntStream.range(0, 3)
                .mapToObj(i -> (Element) chart.getElementsByTagName("circle").item(i))
                .map(dot -> dot.getAttribute("cx") + " " + dot.getAttribute("cy")))
        .containsExactly("90.0 50.0", "355.0 225.0", "620.0 400.0");
  }

  @Test
  void aTrialRunsThroughJmhAndAFailingOneSaysWhy() {
    Jmh jmh = new Jmh(true);
    Trial trial = Trial.of("LookupBenchmark.run", Trial.Length.MINUTES).with("rows", 3);
    assertThat(jmh.millis(trial.with("set", "toy-rgsw"))).isPositive();
    assertThat(jmh.metric(trial.with("set", "toy-rgsw"), "peak")).isPositive();
    assertThatThrownBy(() -> jmh.millis(trial.with("set", "unheard-of")))
        .hasMessageContaining("IllegalArgumentException");
  }
}
