package pagedyno.bench.delta;

import pagedyno.delta.DeltaCodec;
import pagedyno.delta.TupleBody;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Case;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.row.Outputs;

/** An encoder under the thresholds that decide whether it is tried, and whether its delta is used. */
public final class DeltaPolicy {
    /** What a same-page UPDATE record holds besides the tuple's body. */
    public static final int RECORD_HEADERS = 65;

    public final DeltaCodec codec;
    public final byte[] delta = new byte[DeltaCodec.maxEncodedLength(TupleBody.MAX_LENGTH)];

    final String name;
    private final byte[] restored = new byte[TupleBody.MAX_LENGTH];
    private final int minRow;
    private final int keptPercent;

    /** With the encoder's own rule. */
    public DeltaPolicy(String impl) {
        this(impl, 0, DeltaCatalogue.ownMinSaving(impl));
    }

    public DeltaPolicy(Case key) {
        this(
                key.impl(),
                key.number("minRow"),
                key.param("minSaving").equals(DeltaCatalogue.OWN)
                        ? DeltaCatalogue.ownMinSaving(key.impl())
                        : key.number("minSaving"));
    }

    private DeltaPolicy(String impl, int minRow, int minSaving) {
        this.name = impl;
        this.codec = DeltaCatalogue.get(impl).create();
        this.minRow = DeltaCatalogue.get(impl).has(Implementation.Origin.BASELINE) ? 0 : minRow;
        this.keptPercent = 100 - minSaving;
    }

    public boolean tries(TupleBody updated) {
        return TupleBody.HEADER + updated.length() >= minRow;
    }

    /** The length that a delta must stay below. */
    public int limit(TupleBody updated) {
        return updated.length() * keptPercent / 100;
    }

    /** Returns the delta's length or a refusal, after proving that the delta decodes. */
    public int encodeVerified(TupleBody old, TupleBody updated, String origin) {
        return Watchdog.check(name, origin, updated.bytes(), () -> {
            int length = tries(updated) ? codec.encode(old, updated, delta, 0, limit(updated)) : DeltaCodec.REFUSED;
            checkDecodes(old, updated, length);
            return length;
        });
    }

    /** Decodes the last delta, unless its length is a refusal. */
    void checkDecodes(TupleBody old, TupleBody updated, int length) {
        if (length != DeltaCodec.REFUSED) {
            spoil(updated, restored);
            codec.decode(old, delta, 0, length, new TupleBody(restored, 0, updated.length(), updated.prelude()));
            checkRestored(updated, restored);
        }
    }

    static void spoil(TupleBody right, byte[] target) {
        Outputs.spoil(right.bytes(), right.offset(), right.length(), target, 0);
    }

    static void checkRestored(TupleBody right, byte[] target) {
        Outputs.check(right.bytes(), right.offset(), right.length(), target, 0);
    }

    /** Returns the bytes that the record holds for the tuple. */
    public static int logged(int deltaLength, TupleBody updated) {
        return deltaLength == DeltaCodec.REFUSED ? updated.length() : deltaLength;
    }
}
