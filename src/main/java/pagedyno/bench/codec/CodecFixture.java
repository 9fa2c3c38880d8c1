package pagedyno.bench.codec;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import pagedyno.codec.BlockCodec;
import pagedyno.harness.host.Watchdog;
import pagedyno.harness.result.Failure;
import pagedyno.harness.result.Part;
import pagedyno.harness.suite.Implementation;
import pagedyno.harness.suite.row.Fixture;
import pagedyno.harness.suite.row.Outputs;
import pagedyno.input.corpus.Block;

/** A sample of blocks as they are and as one codec stores them. A decoder gets only those that were kept compressed. */
public sealed class CodecFixture implements Fixture permits NativeFixture {
    /** A codec may write other bytes the second time, but not so many more that its speed is another codec's. */
    private static final double TOLERATED_GROWTH = 1.01;

    public final byte[][] raw;
    public final byte[][] compressed;
    public final int[] rawLengths;
    public final byte[] target;

    private final List<Block> sample;
    private final RoundTrip roundTrip;
    private final String name;
    final boolean compresses;
    private final int[] lengths;

    private long storedBytes;
    private long storedInPass;

    public CodecFixture(Implementation<BlockCodec> codec, boolean compresses, List<Block> sample) {
        this.sample = sample;
        name = codec.name();
        this.compresses = compresses;
        roundTrip = new RoundTrip(codec);
        raw = new byte[sample.size()][];
        rawLengths = new int[raw.length];
        compressed = new byte[raw.length][];
        lengths = new int[raw.length];
        int room = 0;
        for (int step = 0; step < raw.length; step++) {
            raw[step] = sample.get(step).bytes();
            rawLengths[step] = raw[step].length;
            room = Math.max(room, Math.max(rawLengths[step], roundTrip.room(rawLengths[step])));
        }
        target = new byte[room];
    }

    /** A compressor's outputs become known in its first pass. A decoder takes those, or else has the sample compressed. */
    @Override
    public void prepare(List<Optional<byte[]>> knownOutputs) {
        for (int step = 0; !compresses && step < raw.length; step++) {
            if (!knownOutputs.isEmpty()) {
                byte[] output = knownOutputs.get(step).map(byte[]::clone).orElse(new byte[0]);
                keep(step, knownOutputs.get(step).isEmpty() ? BlockCodec.REFUSED : output.length, output);
            } else {
                Watchdog.mark(name, origin(step));
                int length = roundTrip.compress(sample.get(step));
                keep(step, length, roundTrip.output(Math.max(0, length)));
            }
        }
    }

    @Override
    public List<Optional<byte[]>> outputs() {
        return IntStream.range(0, raw.length)
                .mapToObj(step -> Optional.ofNullable(lengths[step] == BlockCodec.REFUSED ? null : compressed[step]))
                .toList();
    }

    private void keep(int step, int length, byte[] output) {
        lengths[step] = length;
        compressed[step] = output;
        storedBytes += stored(step, length);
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
    public List<Part> parts(int step) {
        return sample.get(step).parts();
    }

    @Override
    public long touch(int step) {
        return Fixture.touch(compresses ? raw[step] : compressed[step]);
    }

    @Override
    public void spoil(int step) {
        byte[] right = compresses && compressed[step] != null ? compressed[step] : raw[step];
        Outputs.spoil(right, 0, right.length, target, 0);
    }

    @Override
    public void check(int step, long result) {
        if (!compresses) {
            Outputs.check(raw[step], 0, rawLengths[step], target, 0);
            return;
        }
        int length = result == NO_RESULT ? roundTrip.compress(sample.get(step)) : (int) result;
        byte[] known = compressed[step];
        if (length != BlockCodec.REFUSED
                && (known == null || !Arrays.equals(known, 0, known.length, target, 0, length))) {
            roundTrip.checkDecodes(target, 0, length, raw[step]);
        }
        if (known == null) {
            keep(step, length, Arrays.copyOf(target, Math.max(0, length)));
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
    public byte[] evidence(int step) {
        return raw[step];
    }
}
