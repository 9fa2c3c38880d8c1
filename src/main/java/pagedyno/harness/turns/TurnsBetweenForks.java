package pagedyno.harness.turns;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import pagedyno.harness.guest.Line;
import pagedyno.harness.host.Jvms;
import pagedyno.harness.host.Together;
import pagedyno.harness.result.Failure;

/** Runs several forks at once, and gives them turns in shuffled order. */
final class TurnsBetweenForks {
    private final List<TurnSocket> sockets = new ArrayList<>();
    private final List<Line> lines = new CopyOnWriteArrayList<>();

    private TurnsBetweenForks() {}

    /** The first fork that fails ends them all. */
    static List<Reply> run(List<Round> forks) {
        return forks.size() == 1
                ? List.of(forks.getFirst().inAFork(List.of()))
                : new TurnsBetweenForks().together(forks);
    }

    private List<Reply> together(List<Round> forks) {
        try {
            List<Supplier<Reply>> tasks = new ArrayList<>();
            for (Round fork : forks) {
                TurnSocket socket = new TurnSocket();
                sockets.add(socket);
                tasks.add(() -> fork.inAFork(List.of(socket.flag())));
            }
            Together<Reply> replies = new Together<>(tasks, this::hangUp);
            try {
                handOut();
            } catch (IOException aForkHasEnded) {
                // Its own failure says why.
            }
            return replies.await();
        } catch (IOException e) {
            throw Failure.of(Jvms.scratch(), e);
        } finally {
            hangUp();
        }
    }

    private void handOut() throws IOException {
        for (TurnSocket socket : sockets) {
            lines.add(socket.accept());
        }
        Map<RowSpec.Steps, BitSet> refused = new HashMap<>();
        for (Line line : lines) {
            TurnOfFork.read(line)
                    .forEach((key, steps) ->
                            refused.computeIfAbsent(key, _ -> new BitSet()).or(steps));
        }
        List<Line> waiting = new ArrayList<>();
        for (Line line : lines) {
            TurnOfFork.write(refused, line);
        }
        for (Line line : lines) {
            if (line.receive() == TurnOfFork.WAITING) {
                waiting.add(line);
            }
        }
        while (!waiting.isEmpty()) {
            Collections.shuffle(waiting);
            for (Line line : List.copyOf(waiting)) {
                line.send(TurnOfFork.WAITING);
                if (line.receive() != TurnOfFork.WAITING) {
                    waiting.remove(line);
                }
            }
        }
        for (Line line : lines) {
            line.send(TurnOfFork.WAITING);
        }
    }

    private void hangUp() {
        sockets.forEach(TurnSocket::close);
        lines.forEach(line -> IOUtils.closeQuietly(line.channel()));
    }
}
