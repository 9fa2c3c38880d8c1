package pagedyno.bench.codec;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pagedyno.harness.report.Chart;
import pagedyno.harness.report.Charts;
import pagedyno.harness.report.Rows;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Run;

/** The charts of a {@code codec} run. */
final class CodecCharts {
    private CodecCharts() {}

    static List<Chart> of(Run run) {
        List<Chart> charts = new ArrayList<>();
        List<List<Row>> sets = Rows.byData(run.rows());
        for (List<Row> group : sets) {
            String where = sets.size() == 1 ? "" : ": " + CodecView.data(group.getFirst());
            List<CodecLine> all = CodecLine.of(group);
            List<CodecLine> lines = all.stream().filter(CodecLine::competes).toList();
            if (lines.isEmpty()) {
                charts.add(Charts.bars(
                        "Size" + where,
                        "Shorter is better.",
                        "bytes stored over bytes in",
                        all.stream()
                                .sorted(Comparator.comparingDouble(CodecLine::size))
                                .map(CodecLine::any)
                                .toList(),
                        Row::impl,
                        row -> row.metric(CommonMetric.SIZE_RATIO)));
            } else {
                charts.add(sizeAgainstSpeed(where, lines));
                charts.add(deviceChart(
                        where,
                        lines.stream()
                                .filter(line -> lines.size() <= 6
                                        || line.isOnFront(lines)
                                        || line.any().speedup() == null)
                                .toList()));
            }
        }
        return Charts.around(charts, run, CodecView.unit(run.rows()), Map.of("cut", "block size"));
    }

    private static Chart.Point point(Row row) {
        return Chart.Point.at(
                row.impl(),
                1e3 * row.metric(CommonMetric.INPUT_BYTES) / row.metric(CodecMetric.PAGES) / row.cpuNanos(),
                row.metric(CommonMetric.SIZE_RATIO));
    }

    private static List<Row> compressions(List<CodecLine> lines, Predicate<CodecLine> wanted) {
        return lines.stream()
                .filter(wanted)
                .map(line -> line.row(CodecCatalogue.COMPRESS).orElseThrow())
                .toList();
    }

    private static Chart sizeAgainstSpeed(String where, List<CodecLine> lines) {
        List<Chart.Series> series = new ArrayList<>(
                Charts.javaAndNative(compressions(lines, line -> line.curve().isEmpty()), CodecCharts::point));
        series.add(new Chart.Series(
                "best trade-offs",
                Chart.Style.GUIDE,
                compressions(lines, line -> line.isOnFront(lines)).stream()
                        .map(CodecCharts::point)
                        .sorted(Comparator.comparingDouble(Chart.Point::x))
                        .toList()));
        lines.stream()
                .flatMap(line -> line.curve().stream())
                .distinct()
                .forEach(library -> series.add(new Chart.Series(
                        library,
                        Chart.Style.LINE,
                        compressions(lines, line -> line.curve().equals(Optional.of(library))).stream()
                                .sorted(Comparator.comparingInt(
                                        row -> Integer.parseInt(row.impl().substring(library.length() + 1))))
                                .map(CodecCharts::point)
                                .toList())));
        return new Chart(
                "Size against speed" + where,
                "Lower and further right is better. No codec beats those on the dashed line on both counts.",
                new Chart.Axis("MB compressed per CPU second", true),
                new Chart.Axis("bytes stored over bytes in", false),
                series);
    }

    private static Chart deviceChart(String where, List<CodecLine> lines) {
        List<Double> speeds = IntStream.rangeClosed(8, 32)
                .mapToObj(step -> Math.pow(10, step / 8.0))
                .toList();
        String unit = CodecView.unit(lines.getFirst().rows());
        double raw = lines.getFirst().perPage(CommonMetric.INPUT_BYTES);
        List<Chart.Series> series = new ArrayList<>();
        for (CodecLine line : lines) {
            series.add(new Chart.Series(
                    line.impl(),
                    Chart.Style.LINE,
                    Stream.concat(
                                    speeds.stream(),
                                    Stream.of(line.breakEven()).filter(speed -> speed > 10 && speed < 1e4))
                            .sorted()
                            .map(speed -> Chart.Point.at(
                                    speed == line.breakEven() ? "stops paying off" : "",
                                    speed,
                                    line.compressNanos() / 1e3 + line.perPage(CommonMetric.OUTPUT_BYTES) / speed))
                            .toList()));
        }
        series.add(new Chart.Series(
                "uncompressed",
                Chart.Style.GUIDE,
                speeds.stream()
                        .map(speed -> Chart.Point.at("", speed, raw / speed))
                        .toList()));
        return new Chart(
                "Time to compress and write a " + unit + where,
                "A codec pays off while it stays under the dashed line; its large dot marks where it stops. Of many codecs, only the peers and the best trade-offs are drawn.",
                new Chart.Axis("speed of the device, MB/s", true),
                new Chart.Axis("microseconds a " + unit, true),
                series);
    }
}
