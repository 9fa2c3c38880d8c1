package pagedyno.bench;

import java.util.Arrays;
import pagedyno.delta.DeltaCodec;
import pagedyno.delta.TupleBody;
import pagedyno.result.Case;
import pagedyno.result.Failure;

/** An encoder under the thresholds that decide whether it is tried, and whether its delta is used. */
public final class DeltaPolicy {
    /** What a same-page UPDATE record holds besides the tuple's body. */
    public static final int RECORD_HEADERS = 65;

    final DeltaCodec codec;
    final byte[] delta = new byte[DeltaCodec.maxEncodedLength(TupleBody.MAX_LENGTH)];

    private final String name;
    private final int minRow;
    private final int keptPercent;

    /** With the encoder's own rule. */
    public DeltaPolicy(String impl) {
        this(impl, 0, DeltaCatalogue.ownMinSaving(impl));
    }

    DeltaPolicy(Case key) {
        this(
                key.impl(),
                key.number("minRow"),
                key.param("minSaving").equals(DeltaCatalogue.OWN)
                        ? DeltaCatalogue.ownMinSaving(key.impl())
                        : key.number("minSaving"));
    }

    private DeltaPolicy(String impl, int minRow, int minSaving) {
        this.name = impl;
        this.codec = DeltaCatalogue.CATALOGUE.get(impl).create();
        this.minRow = impl.equals(DeltaCatalogue.NONE) ? 0 : minRow;
        this.keptPercent = 100 - minSaving;
    }

    int encode(TupleBody old, TupleBody updated) {
        return TupleBody.HEADER + updated.length() < minRow
                ? DeltaCodec.REFUSED
                : codec.encode(old, updated, delta, 0, updated.length() * keptPercent / 100);
    }

    /** Returns the delta's length or a refusal, after proving that the delta decodes. */
    public int encodeVerified(TupleBody old, TupleBody updated) {
        int length = encode(old, updated);
        if (length != DeltaCodec.REFUSED) {
            byte[] restored = new byte[updated.length()];
            for (int i = 0; i < restored.length; i++) {
                restored[i] = (byte) ~updated.bytes()[updated.offset() + i];
            }
            codec.decode(old, delta, 0, length, new TupleBody(restored, 0, restored.length, updated.prelude()));
            if (!Arrays.equals(
                    restored,
                    0,
                    restored.length,
                    updated.bytes(),
                    updated.offset(),
                    updated.offset() + restored.length)) {
                throw new Failure(name + " failed the round trip of a " + updated.length() + "-byte tuple");
            }
        }
        return length;
    }

    /** Returns the bytes that the record holds for the tuple. */
    public static int logged(int deltaLength, TupleBody updated) {
        return deltaLength == DeltaCodec.REFUSED ? updated.length() : deltaLength;
    }
}
