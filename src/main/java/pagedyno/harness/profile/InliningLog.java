package pagedyno.harness.profile;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.jfr.consumer.RecordedEvent;

/** Records why C2 leaves calls as calls. */
final class InliningLog {
    private static final int C2 = 4;

    private final jdk.jfr.Recording recording = new jdk.jfr.Recording();

    InliningLog() {
        recording.enable("jdk.CompilerInlining");
        recording.enable("jdk.Compilation").withThreshold(Duration.ZERO);
        recording.start();
    }

    /** The methods have the names that frames give them. */
    record Call(String caller, String callee) {}

    /** Ends the recording. Returns C2's last reason for each call. */
    Map<Call, String> refusals() throws IOException {
        Path file = Files.createTempFile("inlining-", ".jfr");
        try (recording) {
            recording.dump(file);
        }
        List<RecordedEvent> events = jdk.jfr.consumer.RecordingFile.readAllEvents(file);
        Set<Integer> byC2 = events.stream()
                .filter(event -> event.hasField("compileLevel") && event.getInt("compileLevel") == C2)
                .map(event -> event.getInt("compileId"))
                .collect(toSet());
        Map<Call, String> reasons = new HashMap<>();
        events.removeIf(event -> !event.hasField("callee")
                || event.getBoolean("succeeded")
                || !byC2.contains(event.getInt("compileId")));
        events.sort(Comparator.comparingInt(event -> event.getInt("compileId")));
        for (RecordedEvent event : events) {
            String caller =
                    event.getClass("caller.type").getName().replace('.', '/') + "." + event.getString("caller.name");
            String callee = event.getString("callee.type") + "." + event.getString("callee.name");
            reasons.put(new Call(caller, callee), event.getString("message"));
        }
        return reasons;
    }
}
