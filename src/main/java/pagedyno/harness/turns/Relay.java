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

/** Runs several forks at once, and hands a {@link Baton} among them in shuffled order. */
final class Relay {
    private final List<BatonSocket> sockets = new ArrayList<>();
    private final List<Line> lines = new CopyOnWriteArrayList<>();

    private Relay() {}

    /** The first fork that fails ends them all. */
    static List<Reply> run(List<Round> forks) {
        return forks.size() == 1 ? List.of(forks.getFirst().inAFork(List.of())) : new Relay().together(forks);
    }

    private List<Reply> together(List<Round> forks) {
        try {
            List<Supplier<Reply>> tasks = new ArrayList<>();
            for (Round fork : forks) {
                BatonSocket socket = new BatonSocket();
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
        for (BatonSocket socket : sockets) {
            lines.add(socket.accept());
        }
        Map<List<Object>, BitSet> refused = new HashMap<>();
        for (Line line : lines) {
            Baton.read(line)
                    .forEach((contest, steps) ->
                            refused.computeIfAbsent(contest, _ -> new BitSet()).or(steps));
        }
        List<Line> waiting = new ArrayList<>();
        for (Line line : lines) {
            Baton.write(refused, line);
        }
        for (Line line : lines) {
            if (line.receive() == Baton.WAITING) {
                waiting.add(line);
            }
        }
        while (!waiting.isEmpty()) {
            Collections.shuffle(waiting);
            for (Line line : List.copyOf(waiting)) {
                line.send(Baton.WAITING);
                if (line.receive() != Baton.WAITING) {
                    waiting.remove(line);
                }
            }
        }
        for (Line line : lines) {
            line.send(Baton.WAITING);
        }
    }

    private void hangUp() {
        sockets.forEach(BatonSocket::close);
        lines.forEach(line -> IOUtils.closeQuietly(line.channel()));
    }
}
