package pagedyno.harness.result;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where, when and how a run was made.
 *
 * @param cpuModel vendor, family and model, such as {@code AuthenticAMD 25/1}; absent in older runs, as the features are
 */
public record Environment(
        String cpu,
        @JsonInclude(Include.NON_NULL) @Nullable String cpuModel,
        @JsonInclude(Include.NON_NULL) @Nullable List<String> cpuFeatures,
        int cores,
        String os,
        String jdk,
        @Nullable String commit,
        SortedMap<String, String> libraries,
        List<String> forkArguments,
        @Nullable String inputDigest,
        String date,
        String command) {

    private static final String OF_THE_HARNESS =
            "-XX:(\\+UseG1GC|\\+Unlock\\w+|(Tier[34]\\w+|TieredCompileTaskTimeout|CICompilerCount)=\\d+|-UseDynamicNumberOfCompilerThreads|CompileCommand=(quiet|.*_jmhStub.*))|-D(user|file|compiler|pagedyno\\.hangSeconds)[.\\w]*=.*";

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
        return new Environment(
                cpu, cpuModel, cpuFeatures, cores, os, jdk, commit, all, forkArguments, digest, date, command);
    }

    /** Takes the flags that the forks reported. */
    public Environment forkedWith(List<String> arguments) {
        return new Environment(
                cpu, cpuModel, cpuFeatures, cores, os, jdk, commit, libraries, arguments, inputDigest, date, command);
    }

    /** Such as "AMD EPYC 25/1". A virtual machine may give one name to several generations, which the numbers tell apart. */
    public String processor() {
        String name = cpu.replaceAll("\\((R|TM)\\)| CPU| Processor| @ .*", "").replaceAll(" +", " ");
        return cpuModel == null ? name : name + cpuModel.substring(cpuModel.lastIndexOf(' '));
    }

    /** The flags of the forks that the user chose, and that can move a figure. */
    public List<String> measuringFlags() {
        return forkArguments.stream()
                .filter(flag -> flag.matches("-(XX|Xint|Xcomp|D).*") && !flag.matches(OF_THE_HARNESS))
                .sorted()
                .toList();
    }
}
