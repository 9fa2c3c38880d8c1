package pagedyno.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import pagedyno.corpus.Block;
import pagedyno.delta.DeltaCodec;
import pagedyno.delta.TupleBody;
import pagedyno.result.Case;

/** Encodes every update of a sample, in which old and new tuples alternate; or decodes those that got a delta. */
final class DeltaOperation implements Operation {
    private final DeltaPolicy policy;
    private final boolean encodes;
    private final Update[] updates;
    private long outputBytes;

    /** For decoding, {@code updated} is where the tuple goes. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Update(TupleBody old, TupleBody updated, byte[] delta) {}

    DeltaOperation(Case key, List<Block> sample) {
        policy = new DeltaPolicy(key);
        encodes = key.op().equals("encode");
        byte[] restored = new byte[TupleBody.MAX_LENGTH];
        List<Update> kept = new ArrayList<>();
        for (int i = 0; i < sample.size(); i += 2) {
            TupleBody old = TupleBody.of(sample.get(i).bytes());
            TupleBody updated = TupleBody.of(sample.get(i + 1).bytes());
            int length = policy.encodeVerified(old, updated);
            outputBytes += DeltaPolicy.logged(length, updated);
            if (encodes) {
                kept.add(new Update(old, updated, policy.delta));
            } else if (length != DeltaCodec.REFUSED) {
                kept.add(new Update(
                        old,
                        new TupleBody(restored, 0, updated.length(), updated.prelude()),
                        Arrays.copyOf(policy.delta, length)));
            }
        }
        updates = kept.toArray(Update[]::new);
    }

    @Override
    public long run(int from, int to) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += step(updates[i]);
        }
        return sum;
    }

    private int step(Update update) {
        if (encodes) {
            return policy.encode(update.old, update.updated);
        }
        policy.codec.decode(update.old, update.delta, 0, update.delta.length, update.updated);
        return update.updated.bytes()[0];
    }

    @Override
    public int steps() {
        return updates.length;
    }

    @Override
    public long inputBytes() {
        return Arrays.stream(updates)
                .mapToLong(update -> update.updated.length())
                .sum();
    }

    @Override
    public long outputBytes() {
        return outputBytes;
    }
}
