package pagedyno.bench.codec;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import pagedyno.harness.report.Chart;
import pagedyno.harness.report.Charts;
import pagedyno.harness.report.Rows;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Lists;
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
            List<CodecLine> lines = Lists.where(all, CodecLine::competes);
            if (lines.isEmpty()) {
                List<Row> rows = new ArrayList<>(Lists.distinct(all, CodecLine::any));
                rows.sort(Comparator.comparingDouble(CommonMetric.SIZE_RATIO));
                charts.add(Charts.bars(
                        "Size" + where, "bytes stored over bytes in", rows, Row::impl, CommonMetric.SIZE_RATIO));
            } else {
                charts.add(sizeAgainstSpeed(where, lines));
                Predicate<CodecLine> isDrawn = line ->
                        lines.size() <= 6 || line.isOnFront(lines) || line.any().speedup() == null;
                charts.add(deviceChart(where, Lists.where(lines, isDrawn)));
            }
        }
        return Charts.around(charts, run, CodecView.unit(run.rows()), Map.of("cut", "block size"));
    }

    private static Chart.Point point(Row row) {
        double bytes = row.metric(CommonMetric.INPUT_BYTES) / row.metric(CodecMetric.PAGES);
        return Chart.Point.at(row.impl(), 1e3 * bytes / row.cpuNanos(), row.metric(CommonMetric.SIZE_RATIO));
    }

    private static List<Row> compressions(List<CodecLine> lines, Predicate<CodecLine> wanted) {
        return lines.stream()
                .filter(wanted)
                .map(line -> line.row(CodecCatalogue.COMPRESS).orElseThrow())
                .toList();
    }

    private static Chart sizeAgainstSpeed(String where, List<CodecLine> lines) {
        List<Chart.Series> series =
                Charts.javaAndNative(compressions(lines, line -> line.curve().isEmpty()), CodecCharts::point);
        List<Row> front = compressions(lines, line -> line.isOnFront(lines));
        series.add(line(
                "best trade-offs", Chart.Style.GUIDE, front, row -> point(row).x()));
        for (String library :
                lines.stream().flatMap(line -> line.curve().stream()).distinct().toList()) {
            List<Row> levels = compressions(lines, line -> line.curve().equals(Optional.of(library)));
            ToDoubleFunction<Row> level = row -> Integer.parseInt(row.impl().substring(library.length() + 1));
            series.add(line(library, Chart.Style.LINE, levels, level));
        }
        return new Chart(
                "Size against speed" + where,
                "Lower and further right is better. No codec beats those on the dashed line on both counts.",
                new Chart.Axis("MB compressed per CPU second", true),
                new Chart.Axis("bytes stored over bytes in", false),
                series);
    }

    private static Chart.Series line(String name, Chart.Style style, List<Row> rows, ToDoubleFunction<Row> order) {
        Stream<Row> inOrder = rows.stream().sorted(Comparator.comparingDouble(order));
        return new Chart.Series(name, style, inOrder.map(CodecCharts::point).toList());
    }

    private static Chart deviceChart(String where, List<CodecLine> lines) {
        List<Double> speeds = IntStream.rangeClosed(8, 32)
                .mapToObj(step -> Math.pow(10, step / 8.0))
                .toList();
        String unit = CodecView.unit(lines.getFirst().rows());
        double raw = lines.getFirst().perPage(CommonMetric.INPUT_BYTES);
        List<Chart.Series> series = new ArrayList<>();
        for (CodecLine line : lines) {
            DoubleUnaryOperator micros =
                    speed -> line.compressNanos() / 1e3 + line.perPage(CommonMetric.OUTPUT_BYTES) / speed;
            List<Chart.Point> points = new ArrayList<>();
            speeds.forEach(speed -> points.add(Chart.Point.at("", speed, micros.applyAsDouble(speed))));
            if (line.breakEven() > 10 && line.breakEven() < 1e4) {
                points.add(
                        Chart.Point.at("stops paying off", line.breakEven(), micros.applyAsDouble(line.breakEven())));
            }
            points.sort(Comparator.comparingDouble(Chart.Point::x));
            series.add(new Chart.Series(line.impl(), Chart.Style.LINE, points));
        }
        List<Chart.Point> plain = speeds.stream()
                .map(speed -> Chart.Point.at("", speed, raw / speed))
                .toList();
        series.add(new Chart.Series("uncompressed", Chart.Style.GUIDE, plain));
        return new Chart(
                "Time to compress and write a " + unit + where,
                "A codec pays off while it stays under the dashed line; its large dot marks where it stops. Of many codecs, only the peers and the best trade-offs are drawn.",
                new Chart.Axis("speed of the device, MB/s", true),
                new Chart.Axis("microseconds a " + unit, true),
                series);
    }
}
