package pagedyno.postgres.advice.recompress;

import java.util.List;
import java.util.stream.IntStream;
import pagedyno.bench.delta.DeltaCatalogue;
import pagedyno.bench.delta.DeltaPolicy;
import pagedyno.delta.TupleBody;
import pagedyno.harness.result.Binding;
import pagedyno.harness.result.Lists;
import pagedyno.harness.result.Row;
import pagedyno.input.wal.UpdatePairs;
import pagedyno.postgres.advice.answer.WalMetric;

/** What each delta encoder would save in place of the server's prefix and suffix, where the server allows a delta. */
public final class DeltaSavings implements UpdatePairs.Sink {

    public final List<String> names;
    private final List<DeltaPolicy> policies;
    private final long[] saved;

    public DeltaSavings(List<String> chosen) {
        names = Lists.where(encoders(), chosen::contains);
        policies = names.stream().map(DeltaPolicy::new).toList();
        saved = new long[names.size()];
    }

    public static List<String> encoders() {
        return DeltaCatalogue.CATALOGUE.ourJava();
    }

    @Override
    public void update(byte[] old, byte[] updated, int loggedBytes) {
        for (int i = 0; loggedBytes >= 0 && i < saved.length; i++) {
            TupleBody body = TupleBody.of(updated);
            saved[i] += loggedBytes
                    - DeltaPolicy.logged(
                            policies.get(i).encodeVerified(TupleBody.of(old), body, "an UPDATE in this WAL"), body);
        }
    }

    public List<Row> rows(long recordBytes, long rebuiltUpdates) {
        return IntStream.range(0, saved.length)
                .mapToObj(i -> Storage.row(names.get(i), "delta")
                        .binding(Binding.JAVA)
                        .metric(WalMetric.RECORD_BYTES, recordBytes - saved[i])
                        .metric(WalMetric.SAVED_BYTES, saved[i])
                        .metric(WalMetric.SAVING_PERCENT, 100.0 * (double) saved[i] / (double) recordBytes)
                        .metric(WalMetric.REBUILT_UPDATES, rebuiltUpdates)
                        .build())
                .toList();
    }
}
