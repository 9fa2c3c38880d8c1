package pagedyno.harness.profile;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/** An address with the stack that led there, innermost frame first, and how often the profiler met them. */
public record Sample(long address, List<Frame> frames, long count) implements Serializable {
    /** The frame that a reader would blame. */
    Frame leaf() {
        return frames.stream().filter(frame -> !frame.isHelper()).findFirst().orElse(frames.getFirst());
    }

    /** Its place, whether that was inlined or not. */
    Frame line() {
        return new Frame(leaf().method(), Frame.Kind.COMPILED, leaf().file(), leaf().line());
    }

    /** The nearest lines through which that was inlined. */
    List<String> callers() {
        List<Frame> from = frames.subList(frames.indexOf(leaf()), frames.size());
        return IntStream.range(1, from.size())
                .takeWhile(i -> from.get(i - 1).kind() == Frame.Kind.INLINED)
                .mapToObj(from::get)
                .filter(frame -> !frame.isHelper() && frame.line() > 0)
                .limit(3)
                .map(Frame::place)
                .toList();
    }

    /** The frame whose machine code holds the address. */
    Frame owner() {
        return frames.stream()
                .filter(frame -> frame.kind() != Frame.Kind.INLINED)
                .findFirst()
                .orElse(frames.getLast());
    }

    /** The line, and those into which it was inlined. */
    String source() {
        return frames.subList(0, frames.indexOf(owner()) + 1).stream()
                .filter(frame -> !frame.isHelper() && frame.line() > 0)
                .limit(3)
                .map(Frame::place)
                .collect(joining(" < "));
    }
}
