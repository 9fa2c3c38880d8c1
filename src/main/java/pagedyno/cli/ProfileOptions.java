package pagedyno.cli;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import pagedyno.harness.host.Progress;
import pagedyno.harness.profile.Profiles;
import pagedyno.harness.profile.Sampler;
import pagedyno.harness.result.Failure;
import pagedyno.harness.run.Effort;
import picocli.CommandLine.Option;

/** Whether and where to write flame graphs. */
final class ProfileOptions {
    @Option(
            names = "--profile",
            description = "Also write a flame graph for each timed row, and print its hottest lines.")
    boolean graphs;

    @Option(names = "--asm", description = "As --profile, with the hot loops' machine code beside each graph.")
    boolean assembly;

    @Option(
            names = "--profile-event",
            paramLabel = "EVENT",
            description = "As --profile, of cpu (the default) or of alloc, which shows where it allocates.")
    Sampler.@Nullable Event event;

    @Option(names = "--profile-dir", paramLabel = "DIR", description = "Where flame graphs go. Default: profiles.")
    Path folder = Path.of("profiles");

    @Option(
            names = "--sources",
            split = ":",
            paramLabel = "PATH",
            description = "Folders or jars with the text of the hot lines.")
    List<Path> sources = new ArrayList<>();

    boolean isWanted() {
        return graphs || assembly || event != null;
    }

    private @Nullable Profiles opened;

    Optional<Profiles> open(Effort effort, Progress progress) {
        if (isWanted() && effort == Effort.SIZES_ONLY) {
            throw Failure.usage("--profile needs timing, which --sizes-only leaves out");
        }
        if (assembly && event == Sampler.Event.ALLOC) {
            throw Failure.usage("--asm shows where the time goes, and takes no --profile-event alloc");
        }
        opened = isWanted()
                ? new Profiles(folder, requireNonNullElse(event, Sampler.Event.CPU), assembly, sources, progress)
                : null;
        return Optional.ofNullable(opened);
    }

    /** Returns these files of a run, and the flame graphs that it has made. */
    Map<String, String> withGraphs(Map<String, String> files) {
        Map<String, String> all = new TreeMap<>(files);
        all.putAll(opened == null ? Map.of() : opened.files());
        return all;
    }
}
