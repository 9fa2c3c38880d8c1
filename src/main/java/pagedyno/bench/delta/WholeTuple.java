package pagedyno.bench.delta;

import pagedyno.codec.CopyCodec;
import pagedyno.delta.DeltaCodec;
import pagedyno.delta.TupleBody;

/** The baseline: it copies the new tuple, and takes no notice of the limit. */
public final class WholeTuple implements DeltaCodec {
    private final CopyCodec copy = new CopyCodec();

    @Override
    public int encode(TupleBody old, TupleBody updated, byte[] target, int targetOffset, int limit) {
        return copy.compress(updated.bytes(), updated.offset(), updated.length(), target, targetOffset);
    }

    @Override
    public void decode(TupleBody old, byte[] delta, int deltaOffset, int deltaLength, TupleBody updated) {
        copy.decompress(delta, deltaOffset, deltaLength, updated.bytes(), updated.offset(), updated.length());
    }
}
