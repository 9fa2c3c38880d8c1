package pagedyno.bench.delta;

import java.util.Arrays;
import java.util.List;
import pagedyno.delta.DeltaCodec;
import pagedyno.delta.TupleBody;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Failure;
import pagedyno.harness.suite.row.Fixture;
import pagedyno.input.corpus.Block;

/** The updates of a sample, in which old and new tuples alternate. A decoder gets only those that have a delta. */
public final class DeltaFixture implements Fixture {
    /** {@code restored} is where a decoder puts the new tuple. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Update(TupleBody old, TupleBody updated, int length, byte[] delta, TupleBody restored) {}

    public final Update[] all;
    private final DeltaPolicy policy;
    private final boolean encodes;

    private long loggedBytes;
    private long loggedInPass;

    public DeltaFixture(DeltaPolicy policy, boolean encodes, List<Block> sample) {
        this.policy = policy;
        this.encodes = encodes;
        byte[] restored = new byte[TupleBody.MAX_LENGTH];
        all = new Update[sample.size() / 2];
        for (int step = 0; step < all.length; step++) {
            TupleBody old = TupleBody.of(sample.get(2 * step).bytes());
            TupleBody updated = TupleBody.of(sample.get(2 * step + 1).bytes());
            Watchdog.mark(policy.name, origin(step));
            int length = policy.encodeVerified(old, updated, origin(step));
            all[step] = new Update(
                    old,
                    updated,
                    length,
                    Arrays.copyOf(policy.delta, Math.max(0, length)),
                    new TupleBody(restored, 0, updated.length(), updated.prelude()));
            loggedBytes += DeltaPolicy.logged(length, updated);
        }
    }

    @Override
    public int steps() {
        return all.length;
    }

    @Override
    public boolean has(int step) {
        return encodes || all[step].length != DeltaCodec.REFUSED;
    }

    @Override
    public long inputBytes(int step) {
        return all[step].updated.length();
    }

    @Override
    public String origin(int step) {
        return "an update of its sample";
    }

    @Override
    public long touch(int step) {
        return Fixture.touch(all[step].old.bytes())
                + Fixture.touch(encodes ? all[step].updated.bytes() : all[step].delta);
    }

    @Override
    public void spoil(int step) {
        Arrays.fill(policy.delta, 0, all[step].delta.length, (byte) -1);
        DeltaPolicy.spoil(all[step].updated, all[step].restored.bytes());
    }

    @Override
    public void check(int step, long result) {
        Update update = all[step];
        if (encodes) {
            policy.checkDecodes(update.old, update.updated, (int) result);
            loggedInPass += DeltaPolicy.logged((int) result, update.updated);
        } else {
            DeltaPolicy.checkRestored(update.updated, update.restored.bytes());
        }
    }

    /** liblz4's table outlives a call, so its deltas vary a little. */
    @Override
    public void checkPass() {
        if (loggedInPass > loggedBytes + loggedBytes / 20) {
            throw new Failure("it first logged the sample in " + loggedBytes + " bytes, and later in " + loggedInPass);
        }
        loggedInPass = 0;
    }

    @Override
    public byte[] evidence(int step) {
        return all[step].updated.bytes();
    }
}
