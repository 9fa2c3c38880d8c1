package pagedyno.compare;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import one.profiler.AsyncProfiler;
import org.jspecify.annotations.Nullable;
import pagedyno.bench.Exec;
import pagedyno.bench.Jvms;
import pagedyno.bench.Profiles;
import pagedyno.result.Binding;
import pagedyno.result.Case;
import pagedyno.result.Failure;
import pagedyno.result.Json;

/** One JVM that holds both sides. Each launch compiles and lays out the code anew, so launches are the repeats. */
public final class Launch {
    private static final double PROFILE_NANOS = 2e9;

    record Figures(
            Binding binding, double cpuNanosPerOp, double allocatedBytesPerOp, long outputBytes, long checksum) {}

    record Outcome(double speedup, Figures a, Figures b) {}

    /** With a profiler library, the launch also samples each side. */
    record Request(
            Side.Live a,
            Side.Live b,
            Case key,
            Path sample,
            @Nullable Path profiler) {}

    /** It has no outcome where a side has nothing to time. The stacks are A's, then B's. */
    record Reply(
            @Nullable Outcome outcome,
            List<String> stacks,
            @Nullable String problem) {}

    private Launch() {}

    static Reply start(Request request) {
        Path mailbox = Jvms.scratch().resolve("launch.json");
        Json.MAPPER.writeValue(mailbox, request);
        List<String> command = new ArrayList<>(List.of(Jvms.java()));
        command.addAll(Jvms.forkArguments());
        if (request.profiler != null) {
            command.addAll(Profiles.JVM_FLAGS);
        }
        command.addAll(
                List.of("-cp", System.getProperty("java.class.path"), Launch.class.getName(), mailbox.toString()));
        Exec jvm = Exec.run(new ProcessBuilder(command));
        if (!jvm.succeeded()) {
            throw new Failure(
                    "the JVM for " + request.key + " ended with status " + jvm.status() + ": " + jvm.lastLine());
        }
        Reply reply = Json.MAPPER.readValue(mailbox, Reply.class);
        if (reply.problem != null) {
            throw new Failure(reply.problem);
        }
        return reply;
    }

    public static void main(String[] arguments) {
        Path mailbox = Path.of(arguments[0]);
        Reply reply;
        try {
            reply = answer(Json.MAPPER.readValue(mailbox, Request.class));
        } catch (RuntimeException | IOException | LinkageError | OutOfMemoryError e) {
            reply = new Reply(null, List.of(), Failure.rootCause(e));
        }
        Json.MAPPER.writeValue(mailbox, reply);
    }

    private static Reply answer(Request request) throws IOException {
        // Which side loads first decides where its data lies, so chance decides that.
        boolean aFirst = new Random().nextBoolean();
        Contender first = new Contender(aFirst ? request.a : request.b, request.key, request.sample);
        Contender second = new Contender(aFirst ? request.b : request.a, request.key, request.sample);
        Contender a = aFirst ? first : second;
        Contender b = aFirst ? second : first;
        if (a.steps == 0 || b.steps == 0) {
            return new Reply(null, List.of(), null);
        }
        Outcome outcome = new Duel(a, b).run();
        if (request.profiler == null) {
            return new Reply(outcome, List.of(), null);
        }
        // Equal work on both sides, so that a frame's samples can be compared.
        double slower = Math.max(outcome.a.cpuNanosPerOp, outcome.b.cpuNanosPerOp) * (double) a.operations();
        int passes = Math.clamp((long) (PROFILE_NANOS / slower), 1, a.refills ? 2000 : Integer.MAX_VALUE);
        AsyncProfiler profiler = AsyncProfiler.getInstance(request.profiler.toString());
        return new Reply(outcome, List.of(sample(profiler, a, passes), sample(profiler, b, passes)), null);
    }

    private static String sample(AsyncProfiler profiler, Contender side, int passes) throws IOException {
        profiler.execute("start,event=" + Profiles.engine() + ",interval=1000000");
        for (int pass = 0; pass < passes; pass++) {
            side.refill();
            side.time(0, 1, 1);
        }
        profiler.stop();
        return profiler.execute("collapsed");
    }
}
