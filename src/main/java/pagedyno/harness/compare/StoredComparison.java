package pagedyno.harness.compare;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import pagedyno.harness.host.Progress;
import pagedyno.harness.result.Case;
import pagedyno.harness.result.CommonMetric;
import pagedyno.harness.result.Differences;
import pagedyno.harness.result.Environment;
import pagedyno.harness.result.Estimate;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Intervals;
import pagedyno.harness.result.Row;
import pagedyno.harness.result.Speedup;
import pagedyno.harness.run.Side;
import pagedyno.harness.run.SuiteSide;
import pagedyno.harness.suite.Suite;

/** Compares runs that were made apart. Their forks share no noise, so the intervals are unpaired, and wider. */
public final class StoredComparison extends Comparison {
    /** One side may be live. It is first run on the rows that the stored one has. */
    public static StoredComparison of(Side a, Side b, Gates gates, Environment environment, Progress progress) {
        if (a instanceof SuiteSide live) {
            StoredSide stored = ((StoredSide) b).facing(live);
            return new StoredComparison(stored.repeatedBy(live, environment, progress), stored, gates, progress);
        }
        if (b instanceof SuiteSide live) {
            StoredSide stored = ((StoredSide) a).facing(live);
            return new StoredComparison(stored, stored.repeatedBy(live, environment, progress), gates, progress);
        }
        return new StoredComparison((StoredSide) a, (StoredSide) b, gates, progress);
    }

    private StoredComparison(StoredSide a, StoredSide b, Gates gates, Progress progress) {
        super(a, b, gates, progress);
        if (cases.isEmpty()) {
            throw new Failure(a.label() + " and " + b.label() + " have no timed row of those that were chosen");
        }
        Environment whereA = a.run().environment();
        Environment whereB = b.run().environment();
        List<String> differences = new Differences(whereA, whereB).all();
        for (Case key : comparable()) {
            Row ofA = a.row(inA(key));
            Row ofB = b.row(key);
            // Older runs have one digest for all of their input. The built-in data is known by its name and size.
            boolean hasDigests =
                    !Double.isNaN(ofA.metric(CommonMetric.INPUT_DIGEST) + ofB.metric(CommonMetric.INPUT_DIGEST));
            if (key.workload().equals(Suite.INPUT)
                    && !hasDigests
                    && !Objects.equals(whereA.inputDigest(), whereB.inputDigest())) {
                leaveOut(key, "the sides had different input");
            } else if (!differences.isEmpty()) {
                leaveOut(key, differences.getFirst());
            } else {
                judge(key, a.label(), ofA, ofB);
            }
        }
    }

    private void judge(Case key, String labelA, Row a, Row b) {
        double alpha = Intervals.ALPHA / cases.size();
        int rounds =
                Math.min(a.forkCpuNanosPerOp().size(), b.forkCpuNanosPerOp().size());
        Estimate ratio = Intervals.unpairedRatio(a.forkCpuNanosPerOp(), b.forkCpuNanosPerOp(), alpha);
        Speedup speed =
                Speedup.of(labelA, Compilations.of(a.binding(), b.binding()).allowedFor(ratio, rounds, alpha));
        VerdictRow.sides(VerdictRow.judge(restart(key), speed, gates.threshold(), rounds, alpha), a, b);
    }

    @Override
    Method method() {
        String note =
                "These runs are compared unpaired: whatever changed on the machine between them counts as a difference.";
        return new Method(false, null, List.of(), List.of(note), null, Map.of());
    }
}
