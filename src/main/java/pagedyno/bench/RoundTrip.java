package pagedyno.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import pagedyno.codec.BlockCodec;
import pagedyno.result.Failure;

/** Compresses blocks, and proves each result before it counts. */
public final class RoundTrip {
    private final String name;
    private final BlockCodec encoder;
    private final List<BlockCodec> decoders = new ArrayList<>();
    private byte[] compressed = new byte[0];

    /** The decoder is another instance, so a codec cannot pass by remembering its input. */
    public RoundTrip(Implementation<BlockCodec> codec) {
        name = codec.name();
        encoder = codec.create();
        decoders.add(codec.create());
    }

    public void alsoDecodeWith(BlockCodec decoder) {
        decoders.add(decoder);
    }

    /** Returns the compressed length, or a refusal. */
    public int compress(byte[] input) {
        try {
            int room = encoder.maxCompressedLength(input.length);
            if (compressed.length < room) {
                compressed = new byte[room];
            }
            byte[] source = input.clone();
            int length = encoder.compress(source, 0, source.length, compressed, 0);
            if (!Arrays.equals(source, input)) {
                throw new Failure("it changed its input");
            }
            if (length != BlockCodec.REFUSED) {
                decoders.forEach(decoder -> check(decoder, length, input));
            }
            return length;
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError e) {
            throw new Failure(
                    name + " failed the round trip of a " + input.length + "-byte block: " + Failure.rootCause(e));
        }
    }

    /** Returns a copy of what the last call wrote. */
    byte[] output(int length) {
        return Arrays.copyOf(compressed, length);
    }

    private void check(BlockCodec decoder, int length, byte[] input) {
        // Every byte starts wrong, so one that the decoder skips cannot pass.
        byte[] restored = new byte[input.length];
        for (int i = 0; i < restored.length; i++) {
            restored[i] = (byte) ~input[i];
        }
        decoder.decompress(compressed, 0, length, restored, 0, restored.length);
        int mismatch = Arrays.mismatch(input, restored);
        if (mismatch >= 0) {
            throw new Failure("byte " + mismatch + " came back wrong");
        }
    }
}
