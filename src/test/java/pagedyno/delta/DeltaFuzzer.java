package pagedyno.delta;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import pagedyno.codec.CorruptInputException;
import pagedyno.input.corpus.Updates;
import pagedyno.support.Guarded;
import pagedyno.support.Samples;

/** Four bytes pick an encoder, a split and two preludes. The second part serves as a new tuple, and as a delta. */
public final class DeltaFuzzer {
    private static final List<DeltaCodec> CODECS =
            List.of(new PrefixDelta(), new LzDelta(), new RabinDelta(), new MaskDelta());

    private DeltaFuzzer() {}

    public static List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        Updates.generate(
                "text-resized",
                0,
                (old, updated) -> seeds.add(Samples.concat(
                        new byte[] {(byte) seeds.size(), (byte) 128, 1, 1}, Samples.concat(old, updated))));
        return seeds.subList(0, 20);
    }

    public static void fuzzerTestOneInput(byte[] data) {
        if (data.length < 4 || data.length > TupleBody.MAX_LENGTH) {
            return;
        }
        DeltaCodec codec = CODECS.get(data[0] & 3);
        int split = 4 + (data.length - 4) * (data[1] & 0xFF) / 256;
        TupleBody old =
                new TupleBody(Arrays.copyOfRange(data, 4, split), 0, split - 4, Math.min(split - 4, data[2] & 15));
        byte[] second = Arrays.copyOfRange(data, split, data.length);
        int prelude = Math.min(second.length, data[3] & 15);
        byte[] delta = new byte[DeltaCodec.maxEncodedLength(second.length)];
        int length = codec.encode(old, new TupleBody(second, 0, second.length, prelude), delta, 0, second.length);
        if (length != DeltaCodec.REFUSED) {
            byte[] restored = new byte[second.length];
            codec.decode(old, delta, 0, length, new TupleBody(restored, 0, restored.length, prelude));
            if (!Arrays.equals(restored, second)) {
                throw new AssertionError("the round trip failed");
            }
        }
        Guarded target = new Guarded(Math.clamp(old.length() + (data[0] >> 2), prelude, TupleBody.MAX_LENGTH), 5, 40);
        try {
            codec.decode(
                    old, second, 0, second.length, new TupleBody(target.array, target.offset, target.length, prelude));
        } catch (CorruptInputException refused) {
            // As most bytes should be.
        }
        var _ = target.first(0);
    }
}
