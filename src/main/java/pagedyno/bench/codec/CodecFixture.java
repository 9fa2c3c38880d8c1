package pagedyno.bench.codec;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import pagedyno.codec.BlockCodec;
import pagedyno.corpus.Block;
import pagedyno.harness.Fixture;
import pagedyno.harness.Implementation;
import pagedyno.host.Evidence;
import pagedyno.host.Whereabouts;
import pagedyno.result.Failure;

/** A sample of blocks as they are and as one codec stores them. A decoder gets only those that were kept compressed. */
final class CodecFixture implements Fixture {
    /** A codec may write other bytes the second time, but not so many more that its speed is another codec's. */
    private static final double TOLERATED_GROWTH = 1.01;

    final byte[][] raw;
    final byte[][] compressed;
    final int[] rawLengths;
    final byte[] target;

    private final List<Block> sample;
    private final RoundTrip roundTrip;
    private final boolean compresses;
    private final int[] lengths;
    private final CRC32C digest = new CRC32C();
    private long storedBytes;
    private long storedInPass;

    CodecFixture(Implementation<BlockCodec> codec, boolean compresses, List<Block> sample) {
        this.sample = sample;
        this.compresses = compresses;
        roundTrip = new RoundTrip(codec);
        raw = sample.stream().map(Block::bytes).toArray(byte[][]::new);
        rawLengths = Arrays.stream(raw).mapToInt(bytes -> bytes.length).toArray();
        compressed = new byte[raw.length][];
        lengths = new int[raw.length];
        for (int step = 0; step < raw.length; step++) {
            Whereabouts.mark(codec.name(), origin(step));
            lengths[step] = roundTrip.compress(sample.get(step));
            compressed[step] = roundTrip.output(Math.max(0, lengths[step]));
            storedBytes += stored(step, lengths[step]);
            digest.update(compressed[step]);
        }
        target = new byte
                [IntStream.of(rawLengths)
                        .map(length -> Math.max(length, roundTrip.room(length)))
                        .max()
                        .orElse(0)];
    }

    private int stored(int step, int length) {
        return roundTrip.keeps(sample.get(step), length) ? length : rawLengths[step];
    }

    @Override
    public int steps() {
        return raw.length;
    }

    @Override
    public boolean has(int step) {
        return compresses || roundTrip.keeps(sample.get(step), lengths[step]);
    }

    @Override
    public long operations(int step) {
        return sample.get(step).pages();
    }

    @Override
    public long inputBytes(int step) {
        return rawLengths[step];
    }

    @Override
    public String origin(int step) {
        return sample.get(step).origin();
    }

    @Override
    public String kind(int step) {
        return sample.get(step).kind();
    }

    @Override
    public long touch(int step) {
        return Fixture.touch(compresses ? raw[step] : compressed[step]);
    }

    @Override
    public void spoil(int step) {
        RoundTrip.invert(compresses ? compressed[step] : raw[step], target, 0);
    }

    @Override
    public void check(int step, long result) {
        if (!compresses) {
            RoundTrip.checkRestored(raw[step], target, 0);
            return;
        }
        int length = (int) result;
        if (length != BlockCodec.REFUSED
                && !Arrays.equals(compressed[step], 0, compressed[step].length, target, 0, length)) {
            roundTrip.checkDecodes(target, 0, length, raw[step]);
        }
        storedInPass += stored(step, length);
    }

    @Override
    public void checkPass() {
        if ((double) storedInPass > TOLERATED_GROWTH * (double) storedBytes) {
            throw new Failure("it first stored the sample in " + storedBytes + " bytes, and later in " + storedInPass);
        }
        storedInPass = 0;
    }

    @Override
    public void keepEvidence(int step) {
        Evidence.keepBlock(raw[step]);
    }

    @Override
    public Output output() {
        return new Output(storedBytes, digest.getValue());
    }
}
