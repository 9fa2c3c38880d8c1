package pagedyno.harness.profile;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import pagedyno.harness.result.Lists;

/** An address with the stack that led there, innermost frame first, and how often the profiler met them. */
public record Sample(long address, List<Frame> frames, long count) implements Serializable {
    /** The frame that a reader would blame. */
    Frame leaf() {
        return Lists.find(frames, frame -> !frame.isHelper()).orElse(frames.getFirst());
    }

    /** Its place, whether that was inlined or not. */
    Frame line() {
        return new Frame(leaf().method(), Frame.Kind.COMPILED, leaf().file(), leaf().line());
    }

    /** The nearest lines through which that was inlined. */
    List<String> callers() {
        List<Frame> from = frames.subList(frames.indexOf(leaf()), frames.size());
        return places(from.stream()
                .skip(1)
                .limit(from.stream().takeWhile(Frame::isInlined).count()));
    }

    /** The frame whose machine code holds the address. */
    Frame owner() {
        return Lists.find(frames, frame -> !frame.isInlined()).orElse(frames.getLast());
    }

    /** The line, and those into which it was inlined. */
    String source() {
        return String.join(" < ", places(frames.stream().limit(frames.indexOf(owner()) + 1L)));
    }

    private static List<String> places(Stream<Frame> some) {
        return some.filter(frame -> !frame.isHelper() && frame.line() > 0)
                .limit(3)
                .map(Frame::place)
                .toList();
    }
}
