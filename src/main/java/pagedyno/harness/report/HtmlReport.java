package pagedyno.harness.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
        return resource("report.css");
    }

    public String scripts() {
        return resource("report.js");
    }

    private static String resource(String name) {
        try (InputStream in = requireNonNull(HtmlReport.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
