package pagedyno.harness.result;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One row of a result file; {@code docs/results.md} explains the fields. What was not measured is null. */
public record Row(
        String suite,
        String impl,
        @Nullable Binding binding,
        @JsonInclude(Include.NON_NULL) @Nullable String path,
        String op,
        String workload,
        SortedMap<String, String> params,
        @Nullable Estimate nanosPerOp,
        @Nullable Estimate cpuNanosPerOp,
        @Nullable Speedup speedup,
        @IfAny List<Speedup> otherSpeedups,

        @JsonInclude(Include.NON_NULL) @Nullable Verdict verdict,
        @JsonInclude(Include.NON_NULL) @Nullable String notCompared,
        Map<String, @Nullable Number> metrics,
        @IfAny Map<String, Estimate> intervals,
        @IfAny Map<String, Sizes> kinds,
        @IfAny Map<String, Sizes> files,
        @IfAny List<Double> forkCpuNanosPerOp,

        @JsonInclude(Include.NON_NULL) @Nullable String profile,
        @IfAny List<HotLine> hotLines,

        @JsonInclude(Include.NON_NULL) @Nullable JarFigures jmh) {

    public Row {
        requireNonNull(suite, "suite");
        requireNonNull(impl, "impl");
        requireNonNull(op, "op");
        requireNonNull(workload, "workload");
        requireNonNull(params, "params");
        requireNonNull(metrics, "metrics");
        forkCpuNanosPerOp = List.copyOf(forkCpuNanosPerOp);
    }

    public Case key() {
        return new Case(suite, impl, op, workload, params);
    }

    /** Returns a metric, or NaN where it was not measured, so that arithmetic carries the gap along. */
    public double metric(Metric metric) {
        Number value = metrics.get(metric.key());
        return value == null ? Double.NaN : value.doubleValue();
    }

    /** Returns the CPU time of an operation, or NaN. */
    public double cpuNanos() {
        return cpuNanosPerOp == null ? Double.NaN : cpuNanosPerOp.value();
    }

    /** What one timed operation took in, on average; or NaN. */
    public double inputBytes() {
        return 1e6 * metric(CommonMetric.MEGABYTES_PER_SECOND) / metric(CommonMetric.OPERATIONS_PER_SECOND);
    }

    /** Over its peer first, then over any others that it is also set against. */
    public List<Speedup> speedups() {
        return Stream.concat(Stream.ofNullable(speedup), otherSpeedups.stream()).toList();
    }

    /** The file of its machine code, beside its flame graph. */
    public @Nullable String listing() {
        return profile == null || Double.isNaN(metric(CommonMetric.SPILL_PERCENT))
                ? null
                : profile.replaceFirst("html$", "asm.txt");
    }

    public boolean timed() {
        return cpuNanosPerOp != null;
    }

    public boolean inJava() {
        return binding == Binding.JAVA;
    }

    public boolean neverSettled() {
        return metric(CommonMetric.UNSETTLED) > 0;
    }

    public boolean wasCompared() {
        return notCompared == null;
    }
}
