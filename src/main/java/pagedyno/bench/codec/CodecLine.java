package pagedyno.bench.codec;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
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
        return impl().matches("\\w+:-?\\d+") ? Optional.of(StringUtils.substringBefore(impl(), ':')) : Optional.empty();
    }

    double size() {
        return any().metric(CommonMetric.OUTPUT_BYTES) / any().metric(CommonMetric.INPUT_BYTES);
    }

    Optional<Row> row(String op) {
        return Lists.find(rows, row -> row.op().equals(op));
    }

    double compressNanos() {
        return row(CodecCatalogue.COMPRESS).map(Row::cpuNanos).orElse(Double.NaN);
    }

    /** Whether its compression was timed, and it does compress. */
    boolean competes() {
        return compressNanos() > 0 && !impl().equals(CodecCatalogue.COPY);
    }

    boolean isOnFront(List<CodecLine> all) {
        Predicate<CodecLine> beats = other -> other.size() <= size() && other.compressNanos() < compressNanos();
        return competes() && all.stream().filter(CodecLine::competes).noneMatch(beats);
    }

    double perPage(Metric metric) {
        return any().metric(metric) / any().metric(CodecMetric.PAGES);
    }

    /** The device speed, in MB/s, at which writing the saved bytes takes as long as saving them. */
    double breakEven() {
        return 1e3 * (perPage(CommonMetric.INPUT_BYTES) - perPage(CommonMetric.OUTPUT_BYTES)) / compressNanos();
    }
}
