package pagedyno.harness.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import pagedyno.harness.host.Resources;
import pagedyno.harness.result.RunFolder;

/** One HTML file that needs nothing else. */
public record HtmlReport(List<Section> sections) {

    /** Returns {@code report.html}, and the first chart with two axes as {@code chart.svg}. */
    public Map<String, String> files() {
        StringOutput html = new StringOutput();
        TemplateEngine.createPrecompiled(ContentType.Html).render("report.jte", this, html);
        Map<String, String> files = new TreeMap<>(Map.of(RunFolder.REPORT, html.toString()));
        sections.stream()
                .flatMap(section -> section.charts().stream())
                .filter(chart -> !chart.hasBars())
                .findFirst()
                .ifPresent(chart -> files.put("chart.svg", chart.svg(820)));
        return files;
    }

    public String title() {
        return sections.stream()
                .map(section -> section.run().suite())
                .distinct()
                .collect(joining(", ", "pagedyno: ", ""));
    }

    public String style() {
        return new String(Resources.bytes(HtmlReport.class, "report.css"), UTF_8);
    }

    public String scripts() {
        return new String(Resources.bytes(HtmlReport.class, "report.js"), UTF_8);
    }
}
