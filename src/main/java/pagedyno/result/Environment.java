package pagedyno.result;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Where, when and how a run was made. */
public record Environment(
        String cpu,
        int cores,
        String os,
        String jdk,
        @Nullable String commit,
        SortedMap<String, String> libraries,
        List<String> forkArguments,
        @Nullable String inputDigest,
        String date,
        String command) {

    public Environment {
        requireNonNull(cpu, "cpu");
        requireNonNull(os, "os");
        requireNonNull(jdk, "jdk");
        requireNonNull(libraries, "libraries");
        requireNonNull(forkArguments, "forkArguments");
        requireNonNull(date, "date");
        requireNonNull(command, "command");
    }

    public Environment with(Map<String, String> moreLibraries, @Nullable String digest) {
        SortedMap<String, String> all = new TreeMap<>(libraries);
        all.putAll(moreLibraries);
        return new Environment(cpu, cores, os, jdk, commit, all, forkArguments, digest, date, command);
    }

    /** Takes the flags that the forks reported, if any ran. */
    public Environment forkedWith(List<String> arguments) {
        return arguments.isEmpty()
                ? this
                : new Environment(cpu, cores, os, jdk, commit, libraries, arguments, inputDigest, date, command);
    }
}
