package pagedyno.postgres.advice.recompress;

import java.util.List;
import pagedyno.bench.delta.DeltaCatalogue;
import pagedyno.bench.delta.DeltaPolicy;
import pagedyno.delta.TupleBody;
import pagedyno.input.wal.UpdatePairs;

/** What each delta encoder would save in place of the server's prefix and suffix, where the server allows a delta. */
public final class DeltaSavings implements UpdatePairs.Sink {

    public final List<String> names;
    private final List<DeltaPolicy> policies;
    private final long[] saved;

    public DeltaSavings(List<String> chosen) {
        names = (chosen.isEmpty() ? chosen : encoders())
                .stream().filter(chosen::contains).toList();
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

    public long savedBytes(String name) {
        return saved[names.indexOf(name)];
    }
}
