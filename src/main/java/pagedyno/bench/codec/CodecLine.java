package pagedyno.bench.codec;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Metric;
import pagedyno.harness.result.Row;

/** One codec on one set of pages: its rows for compression and decompression, either of which may be missing. */
record CodecLine(List<Row> rows) {
    static List<CodecLine> of(List<Row> sameData) {
        return Lists.grouped(sameData, Row::impl).stream().map(CodecLine::new).toList();
    }

    Row any() {
        return rows.getFirst();
    }

    String impl() {
        return any().impl();
    }

    /** The library of a row such as {@code zstd:-5}. */
    Optional<String> curve() {
        return Optional.of(impl())
                .filter(name -> name.matches("\\w+:-?\\d+"))
                .map(name -> name.substring(0, name.indexOf(':')));
    }

    double size() {
        return any().metric(CommonMetric.OUTPUT_BYTES) / any().metric(CommonMetric.INPUT_BYTES);
    }

    Optional<Row> row(String op) {
        return rows.stream().filter(row -> row.op().equals(op)).findFirst();
    }

    double figure(String op, ToDoubleFunction<Row> figure) {
        return row(op).map(figure::applyAsDouble).orElse(Double.NaN);
    }

    double compressNanos() {
        return figure("compress", Row::cpuNanos);
    }

    /** Whether its compression was timed, and it does compress. */
    boolean competes() {
        return compressNanos() > 0 && !impl().equals(CodecCatalogue.COPY);
    }

    boolean isOnFront(List<CodecLine> all) {
        return competes()
                && all.stream()
                        .noneMatch(other ->
                                other.competes() && other.size() <= size() && other.compressNanos() < compressNanos());
    }

    double perPage(Metric metric) {
        return any().metric(metric) / any().metric(CodecMetric.PAGES);
    }

    /** The device speed, in MB/s, at which writing the saved bytes takes as long as saving them. */
    double breakEven() {
        return 1e3 * (perPage(CommonMetric.INPUT_BYTES) - perPage(CommonMetric.OUTPUT_BYTES)) / compressNanos();
    }
}
